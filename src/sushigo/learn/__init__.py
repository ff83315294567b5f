"""Lessons, the children's ladder and the guide for a first game. Internal: the site's pages are its face."""
