"""Figures that compare games."""


def points(bbbv: int, ms: int) -> int:
    return round(10 * bbbv**2 / max(ms / 1000, 1))


def bbbv_per_second(bbbv: int, ms: int) -> float | None:
    """None for a game that its first click won."""
    return 1000 * bbbv / ms if ms else None
