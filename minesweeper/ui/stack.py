"""The stack of scenes: which are shown, and which gets each event."""

from collections.abc import Sequence

from ..text import tr
from .platform import REPEATING, Dropped, GivenPicture, Key, NotGiven, Pasted, Signal, UiEvent
from .scenes.routes import Go, OpenFiles, OpenPicture, OpenText, ShowMessage
from .scenes.scene import Scene

_WITH_CTRL = {"o": Go.OPEN, "c": Go.COPY}


class SceneStack:
    """The open scenes, from the menu up to the one that takes the input."""

    def __init__(self, first: Scene) -> None:
        self.scenes = [first]
        self.shown = [first]  # the top screen, and the menus and dialogs over it
        self.running = True  # until the player exits

    @property
    def top(self) -> Scene:
        """The scene that takes the input."""
        return self.scenes[-1]

    def push(self, scene: Scene) -> None:
        """Show `scene` over the others. If one of its kind is there already, it takes its place."""
        for each in self.shown:
            each.leave(scene.pauses)
        kinds = [type(each) for each in self.scenes] + [type(scene)]
        self._keep(kinds.index(type(scene)), [scene])

    def pop(self) -> None:
        """Close the top scene, unless it is the only one."""
        self._keep(max(len(self.scenes) - 1, 1))

    def clear(self, keep: Sequence[Scene] = ()) -> None:
        """Close all but the first scene. Those to `keep` then go back on it."""
        self._keep(1, keep)

    def remove(self, kind: type[Scene]) -> None:
        """Close any scene of this kind, and leave those over it open."""
        for scene in [each for each in self.scenes if isinstance(each, kind)]:
            scene.close()
            self.scenes.remove(scene)
        self._keep(len(self.scenes))

    def _keep(self, depth: int, added: Sequence[Scene] = ()) -> None:
        """Close all but the lowest `depth` scenes, and put the `added` ones on top."""
        for scene in reversed(self.scenes[depth:]):
            scene.close()
        self.scenes = scenes = [*self.scenes[:depth], *added]
        self.shown = scenes[max(i for i, scene in enumerate(scenes) if scene.backdrop) :]

    def handle(self, event: UiEvent) -> None:
        """Give an event to the top scene. A key that it does not use may be a shortcut."""
        match event:
            case Signal.QUIT:
                self.top.go(Go.EXIT)
            case Signal.BACK:
                self.handle(Key("escape"))
            case Signal.LET_GO:
                self.top.leave(pause=False)
            case Signal.BLUR:
                for scene in self.scenes:
                    scene.leave(pause=True)
            case Key("return", alt=True, repeat=False):
                self.top.go(Go.FULLSCREEN)
            case _ if (isinstance(event, Key) and event.alt) or self.top.handle(event):
                pass  # any other key with Alt is the system's
            case Key("escape", repeat=False):
                self.top.escape()
            case Key() if command := self.top.command_of(event):
                if command in REPEATING or not event.repeat:
                    self.top.run(command)
            case Key(name, ctrl=True, repeat=False) if name in _WITH_CTRL:
                self.top.go(_WITH_CTRL[name])
            case Pasted(text):
                self.top.go(OpenText(text))
            case GivenPicture(pixels):
                self.top.go(OpenPicture(pixels))
            case NotGiven(cause):
                self.top.go(ShowMessage(tr("Opening did not work"), cause))
            case Dropped(paths):
                self.top.go(OpenFiles(paths, self.shown[0].takes_imports))
