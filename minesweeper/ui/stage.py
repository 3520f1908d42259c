"""The stack of scenes: who gets each event, and what is drawn."""

from abc import ABC, abstractmethod
from collections.abc import Hashable

from ..storage.store import Store
from .events import Event, Key, Signal
from .keys import REPEATING, Commands
from .notices import Notices
from .scenes.scene import Scene
from .widgets import Gui


class Stage(ABC):
    def __init__(self, store: Store, now: int) -> None:
        self.store, self.settings, self.now = store, store.settings, now
        self.notices = Notices(store.db)
        self.running = True
        self.stack: list[Scene] = []

    @abstractmethod
    def commands(self) -> Commands:
        """The shortcuts that work on every screen."""

    def say(self, message: str) -> None:
        self.notices.say(message, self.now)

    @property
    def scene(self) -> Scene:
        return self.stack[-1]

    def push(self, scene: Scene) -> None:
        """Show `scene` over the others. If one of its kind is there already, go back to that."""
        self.scene.leave(scene.pauses)
        kinds = [type(each) for each in self.stack] + [type(scene)]
        self._pop_to(kinds.index(type(scene)))
        self.stack.append(scene)

    def back(self) -> None:
        self._pop_to(max(len(self.stack) - 1, 1))

    def exit(self) -> None:
        self.running = False

    def close(self) -> None:
        self._pop_to(1)

    def _pop_to(self, depth: int) -> None:
        while len(self.stack) > depth:
            self.stack.pop().close()

    def handle(self, event: Event) -> None:
        if event is Signal.QUIT:
            self.exit()
        elif event is Signal.BLUR:
            for scene in self.stack:
                scene.leave(pause=True)
        elif not self.scene.handle(event):
            self.pass_on(event)

    def pass_on(self, event: Event) -> None:
        """An event that the top scene did not use."""
        if isinstance(event, Key):
            self._shortcut(event)

    def _shortcut(self, key: Key) -> None:
        function_key = key.name[:1] == "f" and key.name[1:].isdigit()
        if key.name == "escape" and not key.repeat:
            self.scene.escape()
        elif function_key or not (key.ctrl or self.scene.controls.field):
            for command, action in [*self.scene.commands().items(), *self.commands().items()]:
                if command.key(self.settings) == key.name:
                    if command in REPEATING or not key.repeat:
                        action()
                    return

    def update(self, now: int) -> None:
        self.now = now
        for scene in self._shown():
            scene.update(now)

    def look(self) -> Hashable:
        """Differs from one frame to the next if time or the pointer has changed the picture."""
        return self.notices.text, *((scene, scene.look()) for scene in self._shown())

    def draw(self, ui: Gui) -> None:
        shown = self._shown()
        ui.surface.blit(ui.theme.backdrop(shown[0].backdrop, ui.size))
        for scene in shown:
            ui.controls = scene.controls
            scene.controls.all = {}
            scene.draw(ui)
        self.notices.draw(ui)

    def _shown(self) -> list[Scene]:
        """The top screen, and the menus and dialogs over it."""
        return self.stack[max(i for i, scene in enumerate(self.stack) if scene.backdrop) :]
