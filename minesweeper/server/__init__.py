"""Serves the game's site to browsers."""
