"""Rectangles and vectors: pygame's where there is a pygame, and else our own, which are slower.

mypy is shown our own, so it refuses any method that they lack.
"""

import os
import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING or sys.platform == "emscripten":
    from .rect import FRect, Rect
    from .vector import Point, Vector2
else:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    from pygame import FRect, Rect, Vector2
    from pygame.typing import Point

__all__ = ["FRect", "Point", "Rect", "Vector2"]
