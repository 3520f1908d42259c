"""The rules of the game, on NumPy alone: no clock, file or screen."""
