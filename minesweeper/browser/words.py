"""What the page says by itself, before the game runs or after it has stopped.

The site's build translates these into every language, and `site/page.js` shows them by their keys.
"""

from ..text import translatable

WORDS = {
    "title": translatable("Minesweeper"),
    "loading": translatable("Loading…"),
    "download_failed": translatable("A download failed. Check the connection."),
    "retry": translatable("Try again"),
    "moved": translatable("The game has moved to another tab."),
    "take_back": translatable("Play here"),
    "stopped": translatable("The game has stopped. What it had saved is safe."),
    "too_old": translatable("This browser is too old for the game. Update it, or try another."),
    "working": translatable("Thinking…"),
    "once_more": translatable("The browser wants one more press for that."),
    "open": translatable("Open…"),
    "paste": translatable("Paste"),
    "copy": translatable("Copy as text"),
    "cancel": translatable("Cancel"),
    "close": translatable("Close"),
}
