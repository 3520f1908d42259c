"""Races: their rules, rivals, challenges, and a player's side of a room."""
