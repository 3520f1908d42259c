"""The server of the site and of rooms."""
