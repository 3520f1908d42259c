"""The state machine of screens. Every transition is a method here.

    Menu → Difficulty → Play → Win or Loss → High scores

Scenes lie on a stack, which Esc pops. Dealing or resuming a game resets it to the menu and a board.
"""

from collections.abc import Hashable
from functools import partial

from ..engine.game import Game, Status
from ..engine.level import BEGINNER, EXPERT, INTERMEDIATE, Level
from ..modes import MODES, Mode
from ..storage.record import DEFAULT_NAME, Record
from ..storage.store import Store
from .board_view import BoardView
from .events import Event, Key, Signal
from .keys import REPEATING, Command, Commands
from .notices import Notices
from .scenes.about import About
from .scenes.custom import Custom
from .scenes.dialog import Dialog
from .scenes.difficulty import Difficulty
from .scenes.how_to import HowTo
from .scenes.menu import Menu
from .scenes.play import Play
from .scenes.rebind import Rebind
from .scenes.result import Loss, Win
from .scenes.scene import Scene
from .scenes.scores import Scores
from .scenes.settings import SettingsScene
from .session import Session
from .sound import Sounds
from .widgets import Gui
from .window import Window


class Flow:
    def __init__(self, store: Store, window: Window, now: int) -> None:
        self.store, self.settings, self.window, self.now = store, store.settings, window, now
        self.running = True
        self.sounds = Sounds(self.settings)
        self.notices = Notices(store.db)
        self.saved = store.unfinished()  # under Continue, from an earlier run
        self.parked: Play | None = None  # under Continue, from this one
        self.stack: list[Scene] = [Menu(self)]

    @property
    def scene(self) -> Scene:
        return self.stack[-1]

    @property
    def level(self) -> Level:
        return Level.parse(self.settings.level)

    @property
    def mode(self) -> Mode:
        return MODES[self.settings.mode]

    # Transitions

    def commands(self) -> Commands:
        """What works on every screen."""
        return {
            Command.NEW: self.deal,
            Command.NEW_TOO: self.deal,
            Command.BEGINNER: partial(self.deal, BEGINNER),
            Command.INTERMEDIATE: partial(self.deal, INTERMEDIATE),
            Command.EXPERT: partial(self.deal, EXPERT),
            Command.CUSTOM: self.custom,
            Command.SCORES: self.scores,
            Command.HOW_TO: self.how_to,
            Command.MARKS: partial(self.toggle, "marks", "Question marks"),
            Command.COLOUR: partial(self.toggle, "colour", "Colour"),
            Command.SOUND: partial(self.toggle, "sound", "Sound"),
            Command.FULLSCREEN: self.toggle_fullscreen,
            Command.EXIT: self.exit,
        }

    def difficulty(self) -> None:
        self.push(Difficulty(self))

    def custom(self) -> None:
        self.push(Custom(self))

    def scores(self) -> None:
        self.push(Scores(self))

    def open_settings(self) -> None:
        self.push(SettingsScene(self))

    def rebind(self) -> None:
        self.push(Rebind(self))

    def how_to(self) -> None:
        self.push(HowTo(self))

    def about(self) -> None:
        self.push(About(self))

    def tell(self, title: str, text: str) -> None:
        self.push(Dialog(self, title, text))

    def deal(self, level: Level | None = None, seed: int | None = None) -> None:
        """A new board: on `level`, or else the last one, as far as the mode allows it."""
        mode, last = self.mode, self.level
        level = level or mode.rules.limits.nearest(last.rows, last.cols, last.mines)
        self.store.set("level", str(level))
        self.play(Record(Game(level, mode.rules, seed), mode, fresh=seed is None))

    def again(self, record: Record) -> None:
        game = record.game
        if game.board is None:
            self.notices.say(
                "This board has no mines yet: they are laid at the first open.", self.now
            )
            return
        start = record.start or (game.first_open.cell if game.first_open else None)
        self.play(Record(Game.on(game.board, record.mode.rules), record.mode, start=start))

    def play(self, record: Record) -> None:
        record.name = self.settings.name or DEFAULT_NAME
        session = Session(record, self.store)
        session.resume(self.now)
        self._reset(Play(self, session, BoardView(record.game.level)))

    def started(self, play: Play) -> None:
        """A game's first open: only now is the game that it replaced given up."""
        if old := self.parked.session.record if self.parked else self.saved:
            self.store.abandon(old.key)
        self.parked, self.saved = play, None

    def resume(self) -> None:
        """Continue: the unfinished game, paused."""
        if self.saved:
            saved, self.saved = self.saved, None
            try:
                session = Session(self.store.resume(saved.id), self.store)
            except ValueError as error:
                self.store.abandon(saved.key)
                self.tell("That game cannot be continued", f"The {error}.")
                return
            session.started = True
            self.parked = Play(self, session, BoardView(session.game.level))
        if play := self.parked:
            self.store.set("level", str(play.session.game.level))
            self.store.set("mode", play.session.record.mode.key)
            self._reset(play)
            if play.session.game.over:  # in another copy, since this one started
                self.finish(play)

    def finish(self, play: Play) -> None:
        result = Win if play.session.game.status is Status.WON else Loss
        self.parked = None
        self._reset(result(self, play.session.record, play.view))

    def push(self, scene: Scene) -> None:
        """Show `scene` over the others. If one of its kind is there already, go back to that."""
        self.scene.leave(scene.pauses)
        kinds = [type(each) for each in self.stack] + [type(scene)]
        self.stack[kinds.index(type(scene)) :] = [scene]

    def back(self) -> None:
        if len(self.stack) > 1:
            self.stack.pop().close()

    def exit(self) -> None:
        self.running = False

    def close(self) -> None:
        while len(self.stack) > 1:
            self.back()

    def _reset(self, scene: Scene) -> None:
        self.close()
        self.push(scene)

    # Switches

    def toggle(self, setting: str, label: str) -> None:
        self.store.set(setting, on := not getattr(self.settings, setting))
        self.notices.say(f"{label} {'on' if on else 'off'}", self.now)

    def toggle_fullscreen(self) -> None:
        self.window.set_fullscreen(not self.window.fullscreen)
        self.store.set("fullscreen", self.window.fullscreen)

    # The loop's three calls

    def handle(self, event: Event) -> None:
        if event is Signal.QUIT:
            self.exit()
        elif event is Signal.BLUR:
            for scene in self.stack:
                scene.leave(pause=True)
        elif not self.scene.handle(event) and isinstance(event, Key):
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
        if damage := self.notices.update(now):
            self.tell("Your scores file was damaged", damage)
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
