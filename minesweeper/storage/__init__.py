"""What outlives a run: the store of games and settings, and files."""
