"""What a front end provides: a window, its events, keys, sound and a link to a screen reader."""

from .events import (
    Device,
    Dropped,
    Edited,
    GivenPicture,
    Key,
    NotGiven,
    Pasted,
    Phase,
    Pointer,
    Signal,
    Typed,
    UiEvent,
    Wheel,
)
from .keys import ARROWS, REPEATING, RESERVED, STEPS, Command, Commands, clashes, key_label
from .nodes import Node, NodeRole, NodeTree
from .reader import Reader, Request
from .sound import SOUND_FILES, Sounds
from .window import FileChoice, Window
