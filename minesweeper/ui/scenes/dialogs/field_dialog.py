"""The base of the dialogs that ask for one line of text."""

from ...draw import GAP, NOTE, SMALL
from ...platform import Device
from ...widgets import Box, Column, Paragraph, TextField, Widget, text_input
from ..scene import Context
from .dialog import Dialog


class FieldDialog(Dialog):
    """A dialog with one field of text, and under it any error."""

    takes_text = True

    def __init__(self, context: Context, title: str, text: str, limit: int) -> None:
        super().__init__(context, title)
        self.field, self.error = TextField(text, limit, changed=self._forget_error), ""
        self.controls.focus = "" if context.device is Device.TOUCH else "text"

    def _forget_error(self) -> None:
        self.error = ""

    def field_under(self, text: str, label: str) -> Widget:
        """The body: a text, the field with this label, and any error."""
        field = text_input("text", label, self.field, 470 if self.context.on_phone else 720)
        error = Paragraph(self.error, NOTE, "danger") if self.error else None
        return Column(Paragraph(text, SMALL), Box(field, across=0, pad=(0, 4)), error, gap=GAP)
