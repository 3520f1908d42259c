"""The end of a run of mistakes."""

from ....learn.runs import MistakeRun
from ....text import tr
from ...draw import BODY
from ...widgets import Button, Paragraph, Widget
from ..dialogs.dialog import Dialog
from ..scene import Context
from .prompts import right_count_text


class RunResults(Dialog):
    """The dialog that ends a run of mistakes, and says how many were right."""

    def __init__(self, context: Context, run: MistakeRun) -> None:
        super().__init__(context, right_count_text(sum(run.results), len(run.results)))

    def body(self) -> Widget:
        text = tr(
            "One that you solve comes back after 1, 3, 7 and 21 days. "
            "One that you miss starts over tomorrow."
        )
        return Paragraph(text, BODY)

    def buttons(self) -> list[Button]:
        return [self.back_link(tr("Done"))._replace(primary=True)]
