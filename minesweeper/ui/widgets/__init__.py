"""The values that screens are described with, their layout, and how they take input."""

from .bars import bar
from .boxes import SPRING, Box, Column, IfKeys, OnPhone, Placer, Row, Wrap, panel, ruled
from .buttons import (
    Button,
    button,
    button_row,
    control_fill,
    flat,
    icon_button,
    icon_widget,
    raised,
    with_subject,
)
from .choices import Option, Options, group, stepper, switch_lever, tabs, text_input
from .flow import Flow
from .interaction import Controls
from .labels import ElidedLabel, FoldingLabel, Label, Paragraph
from .layout import Layout, Piece, Placed
from .medal import medal
from .menus import chip, chip_button, chips, menu_item, popup
from .scroller import BAR, Scroller
from .text_field import TextField
from .widget import (
    NOTHING,
    ActiveIds,
    Args,
    Art,
    Call,
    Callback,
    Children,
    Control,
    ControlState,
    Memo,
    Role,
    Skin,
    Widget,
)
