"""The desktop's front end: a pygame window, and the loop that waits on it."""

from ..ui import geometry  # the first to import pygame, which it does without a greeting
