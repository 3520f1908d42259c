"""The server of the site and of rooms."""

PORT = 8361  # fixed, since a browser keeps a store for each address
