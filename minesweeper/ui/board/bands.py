"""The split of a game's clock along its timeline: a band for each part, and their legend.

A part is told by the height of its band, and its colour only helps.
"""

from collections.abc import Callable, Sequence

from ...career.split import Part, Span
from ...model.part_words import part_title
from ...text import in_seconds, named, tenths
from ..draw import FINE, Canvas, Ink, Viewport
from ..geometry import FRect
from ..widgets import Art, Box, Call, Children, Flow, Label, Row, Widget

# From the top down. The fluent beats are the floor that the rest stands on.
_INKS: dict[Part, Ink] = {
    Part.GUESSES: "text",
    Part.PATTERNS: "safe",
    Part.HESITATION: "clue",
    Part.TRAVEL: "plot",
    Part.WASTED_CLICKS: "danger",
    Part.EXTRA_CLICKS: "text",
    Part.TEMPO: "quiet",
}
_LEFT, _RIGHT = list(_INKS)[::2], list(_INKS)[1::2]  # bands are too thin for names on one side
_APART = 10  # between a name and its band


def _band(plot: FRect, part: Part) -> FRect:
    """The strip of the plot that belongs to a part."""
    height = plot.h / len(_INKS)
    return plot.move_to(y=plot.y + height * list(_INKS).index(part), h=height)


def draw_bands(ui: Canvas, plot: FRect, spans: Sequence[Span], x: Callable[[float], float]) -> None:
    """Draw each span in its part's band. `x` gives the place of a time."""
    bands = {part: ui.pixels(_band(plot, part).inflate(0, -2)) for part in _INKS}
    for part, band in bands.items():
        ui.tint(band, _INKS[part], 0.13)
    for part, start, end in spans:
        left, right = round(x(start) * ui.unit), round(x(end) * ui.unit)
        if right > left:
            ui.fill(bands[part].move_to(x=left, w=right - left), _INKS[part])


def band_names(spans: Sequence[Span]) -> dict[Part, Label]:
    """Each part's name, with the seconds that its band adds up to."""
    ms = dict.fromkeys(_INKS, 0)
    for part, start, end in spans:
        ms[part] += end - start
    return {
        part: Label(named(part_title(part), in_seconds(tenths(ms[part]))), FINE) for part in _INKS
    }


def between_names(ui: Viewport, area: FRect, names: dict[Part, Label]) -> FRect:
    """What is left of an area for the bands, when their names stand at its two ends."""
    left, right = (
        max(names[part].measure(ui, area.w)[0] for part in side) + 2 * _APART
        for side in (_LEFT, _RIGHT)
    )
    return area.move_to(x=area.x + left, w=area.w - left - right)


def place_names(names: dict[Part, Label], plot: FRect, ui: Viewport, area: FRect) -> Children:
    """Place each name at an end of its band, with a pointer to it."""
    for part, name in names.items():
        band, way = _band(plot, part), -1 if part in _LEFT else 1
        end = band.centerx + way * band.w / 2
        pointer = FRect(0, 0, _APART, 2).move_to(center=(end + way * _APART / 2, band.centery))
        place = FRect(0, 0, name.measure(ui, area.w)[0] + 1, 2 * band.h - 1)
        yield Art(Call(Canvas.box, fill=_INKS[part], radius=0)), pointer
        yield name, place.move_to(center=(end + way * (1.6 * _APART + place.w / 2), band.centery))


def legend(only: Part | None = None) -> Widget:
    """The parts in the order of their bands, or `only` one, for under a narrow plot."""
    keys = (
        Row(Art(Call(_draw_key, part), 14), Label(part_title(part), FINE - 2, "quiet"), gap=4)
        for part in ([only] if only else _INKS)
    )
    return Flow(tuple(Box(key, pad=(5, 0)) for key in keys), 0)


def _draw_key(part: Part, ui: Canvas, area: FRect) -> None:
    """Draw the bands in miniature, filled up to that of this part."""
    whole = area.inflate(0, -4)
    band = _band(whole, part)
    ui.tint(ui.pixels(whole), "quiet", 0.2)
    ui.fill(ui.pixels(band.move_to(h=whole.bottom - band.y)), _INKS[part])
