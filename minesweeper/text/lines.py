"""Setting finished words side by side. No grammar crosses from one part to the next."""

from collections.abc import Iterable

from .language import tr, trc

JOINERS = "\N{ZERO WIDTH NON-JOINER}\N{ZERO WIDTH JOINER}"  # part of Persian and Indic spelling


def one_line(text: str) -> str:
    """`text` without line breaks, terminal codes or anything else that does not print."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() or char in JOINERS else " " for char in text)


def as_sentence(cause: object) -> str:
    """An error's message, which is written to follow a colon, as it stands alone."""
    text = str(cause)
    if text.partition(" ")[0].isalpha():  # a file's name keeps its case
        text = text[0].upper() + text[1:]
    if text.endswith(tuple(".!?…。！？")):
        return text
    return trc("a sentence and its stop", "{sentence}.", sentence=text)


def sentences(*parts: str) -> str:
    return _between(trc("two sentences", "{0} {1}")).join(filter(None, parts))


def listed(parts: Iterable[str]) -> str:
    return _between(trc("two things in a list", "{0}, {1}")).join(parts)


def named(name: str, value: str) -> str:
    return tr("{name}: {value}", name=name, value=value) if value else name


def _between(pair: str) -> str:
    return pair.partition("{0}")[2].partition("{1}")[0]


def dotted(*parts: str) -> str:
    """A list of facts, as a line that breaks only between them."""
    return " · ".join(part.replace(" ", "\N{NO-BREAK SPACE}") for part in parts if part)
