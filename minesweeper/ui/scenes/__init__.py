"""One class per screen. `flow.py` has the transitions between them."""
