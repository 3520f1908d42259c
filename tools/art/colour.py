"""Arithmetic on "#rrggbb" colours."""

# A little over WCAG's 4.5:1, so that rounding in the renderer cannot undercut it.
READABLE = 4.55


def _channels(colour: str) -> bytes:
    return bytes.fromhex(colour[1:7])


def fade(colour: str, opacity: float) -> str:
    return f"{colour}{round(opacity * 255):02x}"


def mix(first: str, second: str, share: float) -> str:
    """The colour `share` of the way from the first to the second."""
    pairs = zip(_channels(first), _channels(second), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def _luminance(colour: str) -> float:
    levels = (channel / 255 for channel in _channels(colour))
    red, green, blue = (v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in levels)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def shaded_to_read(colour: str, ground: str) -> str:
    """The colour, darkened only as far as reading it on a light ground needs."""
    limit = (_luminance(ground) + 0.05) / READABLE - 0.05
    shades = (mix(colour, "#000000", step / 255) for step in range(256))
    return next(shade for shade in shades if _luminance(shade) <= limit)
