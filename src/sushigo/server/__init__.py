"""The web server: pages, the HTTP interface, live tables and their storage. Nothing here is a public API."""
