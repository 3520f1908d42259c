"""What every widget is: a frozen value that can measure itself, place its children and paint.

Equal widgets look the same and do the same, so a screen that is described as before costs nothing.
Whatever a widget shows must therefore be in its fields.
"""

from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass
from enum import Enum, auto
from functools import partial
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar, TypeVarTuple

from ...text import current_language
from ..draw import CORNER, Canvas, Viewport
from ..geometry import FRect, Vector2
from .text_field import TextField

T = TypeVar("T")
Args = TypeVarTuple("Args")

Callback = Callable[[], object]
Extent = tuple[float, float]  # a width and a height, in units
Children = Iterable[tuple["Widget", FRect]]


if TYPE_CHECKING:
    Call = partial  # mypy checks the arguments of a `partial`, but not those of a subclass
else:

    class Call(partial):
        """A `partial` that equals any other with the same function and equal arguments."""

        def __eq__(self, other: object) -> bool:
            return (
                isinstance(other, Call)
                and self.func == other.func
                and self.args == other.args
                and self.keywords == other.keywords
            )


class Memo(Generic[*Args, T]):
    """Wraps a function, and repeats its last result until the arguments or the language change.

    `lru_cache` does not serve, since arguments such as rectangles and lists cannot be hashed.
    """

    def __init__(self, function: Callable[[*Args], T]) -> None:
        self._function = function
        self._last: tuple[str, tuple[*Args], T] | None = None

    def __call__(self, *arguments: *Args) -> T:
        """Return the function's result, calling it only if the arguments or language are new."""
        if self._last is None or self._last[:2] != (current_language(), arguments):
            self._last = current_language(), arguments, self._function(*arguments)
        return self._last[2]


class ActiveIds(NamedTuple):
    """The ids of the controls that are focused, hovered over and pressed; "" for none."""

    focus: str = ""
    hover: str = ""
    pressed: str = ""


class Widget:
    """The base of every part of a screen: it measures itself, places its children and paints."""

    @property
    def grow(self) -> float:
        """The widget's share of the spare room in a row or a column; 0 if it takes none."""
        return 0

    def measure(self, ui: Viewport, width: float) -> Extent:
        """Return the width and height that the widget would like, if it may be `width` wide."""
        return 0, 0

    def arrange(self, ui: Viewport, area: FRect) -> Children:
        """Return each child with its place, given that the widget has `area`."""
        return ()

    def paint(self, ui: Canvas, area: FRect, active: ActiveIds) -> None:
        """Draw the widget itself in `area`. Its children are drawn afterwards, over it."""


NOTHING = Widget()


@dataclass(frozen=True)
class Art(Widget):
    """A widget that is drawn by a function of a canvas and an area."""

    draw: Callable[[Canvas, FRect], object]
    width: float = 0
    height: float = 0

    def measure(self, ui: Viewport, width: float) -> Extent:
        """Return the fixed width and height."""
        return self.width, self.height

    def paint(self, ui: Canvas, area: FRect, active: ActiveIds) -> None:
        """Call the drawing function."""
        self.draw(ui, area)


class Role(Enum):
    """The kind of a control, as a screen reader would name it, however it looks."""

    BUTTON = auto()
    MENU_ITEM = auto()  # its state is whether it is ticked, or None if it never is
    SWITCH = auto()  # its state is whether it is on
    GROUP = auto()  # a set of options; its state is the label of the chosen one
    OPTION = auto()  # its state is whether it is chosen
    ROW = auto()  # a table's row; its state is whether it is selected
    FIELD = auto()  # its state is its text
    MAP = auto()  # a picture to drag on; keys do the same elsewhere
    SCROLLER = auto()  # it has a label if it is a table or a menu
    READOUT = auto()  # it cannot be pressed; its state is what it shows


class ControlState(NamedTuple):
    """Whether one control is focused, hovered over and held down, for its skin to show."""

    focused: bool
    hovered: bool
    down: bool


Skin = Callable[[Canvas, FRect, ControlState], object]  # draws what lies behind a control's content


@dataclass(frozen=True)
class Control(Widget):
    """A widget to press, choose or read. Code knows it by its id, and the player by its label."""

    id: str
    label: str
    action: Callback | None = None
    content: Widget = NOTHING
    skin: Skin | None = None
    _: KW_ONLY
    role: Role = Role.BUTTON
    state: bool | str | None = None
    focusable: bool = True
    primary: bool = False  # Enter presses it, unless the focused control has an action
    step: Callable[[int], object] | None = None  # called with −1 or 1 for the left or right arrow
    drag: Callable[[Vector2], object] | None = None  # given the pointer's x and y, from 0 to 1
    field: TextField | None = None

    @property
    def grow(self) -> float:
        """The content's share of the spare room."""
        return self.content.grow

    def measure(self, ui: Viewport, width: float) -> Extent:
        """Return the size that the content would like, or on a phone enough for a finger."""
        wanted, least = self.content.measure(ui, width), ui.least_target
        if least and (self.action or self.field or self.drag):
            return max(wanted[0], least), max(wanted[1], least)
        return wanted

    def arrange(self, ui: Viewport, area: FRect) -> Children:
        """Give the content the whole area."""
        return [(self.content, area)]

    def paint(self, ui: Canvas, area: FRect, active: ActiveIds) -> None:
        """Draw the skin, and a ring if the control has the focus and is not a text field."""
        focused, hovered = active.focus == self.id, active.hover == self.id
        if self.skin:
            down = hovered and active.pressed == self.id
            self.skin(ui, area, ControlState(focused, hovered, down))
        if focused and not self.field:
            ui.box(area.inflate(10, 10), line="text", radius=CORNER + 5, stroke=2.5)
