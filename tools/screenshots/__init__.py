"""Trains the reader of screenshots on made-up cells, and scores it on real pictures."""
