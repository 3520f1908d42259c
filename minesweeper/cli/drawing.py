"""The writers of the exports that are drawn. They load pygame, but open no window."""

from argparse import Namespace
from typing import TYPE_CHECKING

from ..formats.content import Content
from ..formats.known import FILM, PROOF, Format, Writer
from ..storage import data_folder, stored_settings

if TYPE_CHECKING:
    from ..ui.draw import Fonts, Theme


def drawn_formats(args: Namespace, is_doubtful: bool) -> dict[Format, Writer]:
    """The writers of a proof's picture and a game's GIF, in the player's theme."""

    def looks() -> "tuple[Fonts, Theme]":
        from ..desktop.pictures import fonts_without_window
        from ..ui.draw import theme_of

        settings = stored_settings(data_folder(getattr(args, "data_dir", None)))
        return fonts_without_window(), theme_of(settings.theme, settings.colour)

    def proof(content: Content) -> bytes:
        from ..desktop.pictures import to_png
        from ..ui.pictures.proof import proof_picture

        return to_png(proof_picture(content, *looks(), is_doubtful))

    def film(content: Content) -> bytes:
        from ..desktop.pictures import to_gif
        from ..ui.pictures.film import Film

        return to_gif(Film(content, *looks()))

    return {PROOF: proof, FILM: film}
