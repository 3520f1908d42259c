"""What outlives a run: games and settings, in SQLite."""

from .damage import Repair
from .database import UnreadableError
from .games import StoredGame
from .settings import stored_settings
from .store import Store, data_folder
