"""Draws everything under sprites/."""
