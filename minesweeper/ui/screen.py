"""Turns the scenes' descriptions into patches to paint, doing only what the changes call for."""

from itertools import compress
from math import inf

from .draw import Backdrop, Canvas, Fonts, Painter, Patch, Picture, Stamp, Theme, theme_of
from .notices import Notices
from .scenes.scene import Context, Scene
from .widgets import ActiveIds, Layout, Piece


class Screen:
    """Lays out the scenes that are shown and stamps them, reusing whatever has not changed."""

    def __init__(self, context: Context) -> None:
        self._context, self._settings, self._window = (
            context,
            context.store.settings,
            context.window,
        )
        self.ui, self.painter = Canvas(*self._looks), Painter()
        self._shown_looks = self._looks
        self.layers: dict[Scene | None, list[Layout]] = {}  # the notices belong to no scene
        self._scenes: list[Scene] = []
        self.next_change_at = inf  # when time alone next changes the description
        self._painted: list[ActiveIds] | None = None  # as last painted; None after a new layout

    @property
    def _looks(self) -> tuple[tuple[int, int], Fonts, Theme, float, bool, bool]:
        """All that decides how an unchanged piece is laid out and drawn: a canvas's arguments."""
        window, context = self._window, self._context
        theme = theme_of(self._settings.theme, self._settings.colour)
        return (
            window.size,
            window.fonts,
            theme,
            window.density,
            context.on_phone,
            context.shows_keys,
        )

    def shows(self, scenes: list[Scene]) -> bool:
        """Whether the last layout was of these scenes, at the window's present size."""
        return self._window.size == self.ui.size and scenes == self._scenes

    def lay_out(self, scenes: list[Scene], notices: Notices) -> None:
        """Have the scenes and the notices describe themselves, and lay out the new pieces."""
        known = [layout for layer in self.layers.values() for layout in layer]
        if (looks := self._looks) != self._shown_looks:
            self.ui, self._shown_looks, known = Canvas(*looks), looks, []

        def laid_out(piece: Piece) -> Layout:
            """Return the last frame's layout of an equal piece, or else a new one."""
            # `list.index` is slow when it fails, as its error spells out the whole piece.
            same = compress(known, map(piece.__eq__, pieces))
            return next(same, None) or Layout(ui, piece)

        ui, pieces, self.layers = self.ui, [layout.piece for layout in known], {}
        for scene in scenes:
            layer = self.layers[scene] = list(map(laid_out, scene.describe(ui)))
            scene.controls.place(ui, (target for layout in layer for target in layout.targets))
        self.layers[None] = list(map(laid_out, notices.describe(ui)))
        self._scenes, self._painted = scenes, None
        self.next_change_at = min(scene.next_change_at for scene in scenes)

    def patches(self) -> list[Patch]:
        """Return the patches that paint what has changed since the last call."""
        active = [scene.controls.active for scene in self._scenes]
        if active == self._painted:
            return []
        self._painted = active
        return self.painter.patches(self.stamps())

    def stamps(self) -> list[Stamp]:
        """Return all the stamps of the frame: the backdrop, each scene, and then the notices."""
        ui = self.ui
        backdrop = Backdrop(ui.size, ui.theme, self._scenes[0].backdrop)
        stamps: list[Stamp] = [Picture((0, 0, *ui.size), backdrop, (0, 0))]
        for scene, layer in self.layers.items():
            active = scene.controls.active if scene else ActiveIds()
            for layout in layer:
                stamps += layout.stamps(ui, active)
        return stamps
