"""Playing in a terminal: what is shown, what is asked, and the game that joins the two."""
