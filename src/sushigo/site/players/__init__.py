"""Players without accounts: who is at a device, their history and rating, and their leagues."""
