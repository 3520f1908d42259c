"""What a front end offers a screen reader."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from .nodes import Node


class Request(NamedTuple):
    """A screen reader's request to press, or to focus, the node with this id."""

    id: str
    press: bool  # False if the focus is only to move there


class Reader(ABC):
    """The link to a screen reader: it sends the tree and announcements, and collects requests."""

    def __init__(self) -> None:
        self.requests: list[Request] = []
        # Other programs ask for the tree too, so only a press of Z shows that a person listens.
        self.in_use = False

    @property
    @abstractmethod
    def listening(self) -> bool:
        """Whether the tree is wanted."""

    @property
    def detected(self) -> bool:
        """Whether there is any sign of a screen reader."""
        return self.listening

    @property
    def ready(self) -> bool:
        """Whether a tree that has changed may be sent now, and need not wait."""
        return self.listening

    @property
    @abstractmethod
    def is_new(self) -> bool:
        """Whether the screen reader has been sent no tree since it last asked for one."""

    @property
    @abstractmethod
    def needs_update(self) -> bool:
        """Whether a tree must be sent although the screen has not changed."""

    @abstractmethod
    def say(self, text: str) -> None:
        """Queue `text` to be announced shortly, if a screen reader is listening."""

    @abstractmethod
    def cancel_speech(self) -> None:
        """Drop the text that is queued and not yet announced."""

    @abstractmethod
    def show(self, root: Node, focus: str) -> None:
        """Send the reader the tree, the id of its focused node, and any announcement due."""
