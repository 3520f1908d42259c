"""The screens of races."""
