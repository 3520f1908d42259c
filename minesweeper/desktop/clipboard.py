"""The system's clipboard, as text."""

import pygame


def copy(text: str) -> bool:
    """Put `text` on the clipboard. Return False if another program is holding the clipboard."""
    try:
        pygame.scrap.put_text(text)
    except pygame.error:
        return False
    return True


def paste() -> str:
    """Return the text on the clipboard, or "" if it cannot be read."""
    try:
        return pygame.scrap.get_text()
    except UnicodeDecodeError as error:
        return error.object.decode(errors="replace")
    except pygame.error:
        return ""
