"""The white icons that every theme tints."""

from tools.art.svg import clipped, line, place, rect, ring, shape

WHITE = "#ffffff"


def _stroke(path: str, width: float = 14) -> str:
    return line(path, WHITE, width)


def _solid(path: str) -> str:
    return line(path, WHITE, 10, fill=WHITE)


def _mouse(buttons: str) -> str:
    body = "M18 38a32 32 0 0 1 64 0v24a32 32 0 0 1-64 0z"
    return _stroke(body + "M18 49H82", 8) + clipped(shape(body, WHITE), buttons)


def icons() -> dict[str, str]:
    left, right = rect(0, 0, 54, 49, WHITE), rect(46, 0, 54, 49, WHITE)
    shovel = _stroke("M-13-49H13Q13-29 0-29Q-13-29-13-49Z", 9) + _stroke("M0-28V10", 11)
    blade = _solid("M-17 10H17V28Q15 45 0 53Q-15 45-17 28Z")
    return {
        "shovel": place(51, 49, shovel, blade, turn=45, scale=0.96),
        "flag": _stroke("M25 11V89", 12) + _solid("M27 12L84 35L27 58Z"),
        "close": _stroke("M20 20L80 80M80 20L20 80", 16),
        "check": _stroke("M13 54L38 78L87 24", 16),
        "mine": ring(50, 50, 15, WHITE, 32)
        + _stroke("M50 7V93M7 50H93M20 20L80 80M80 20L20 80", 10),
        "clock": ring(50, 50, 40, WHITE, 11) + _stroke("M50 28V52L66 61", 10),
        "play": _solid("M27 15L84 50L27 85Z"),
        "pause": rect(19, 12, 23, 76, WHITE, 6) + rect(58, 12, 23, 76, WHITE, 6),
        "previous": _stroke("M20 20V80") + _solid("M82 19L38 50L82 81Z"),
        "next": _stroke("M80 20V80") + _solid("M18 19L62 50L18 81Z"),
        "left": _stroke("M65 17L32 50L65 83"),
        "right": _stroke("M35 17L68 50L35 83"),
        "undo": _stroke("M38 14L14 38L38 62M16 38H60a24 24 0 0 1 0 48H40", 13),
        "picture": _stroke("M10 18H90V82H10Z", 8) + _solid("M24 68L42 44L54 60L63 51L76 68Z"),
        "paste": _stroke("M34 18H18V92H82V18H66M36 52H64M36 70H56", 8) + _solid("M38 10H62V26H38Z"),
        "file": _stroke("M10 20H38L48 32H90V82H10Z", 8),
        "grid": _stroke("M12 12H88V88H12ZM37 12V88M63 12V88M12 37H88M12 63H88", 7),
        "plus": _stroke("M50 17V83M17 50H83", 15),
        "minus": _stroke("M17 50H83", 15),
        "pointer": line("M2 2V82L22 65L36 97L51 90L37 60H63Z", WHITE, 4, fill=WHITE),
        "mouse-left": _mouse(left),
        "mouse-right": _mouse(right),
        "mouse-both": _mouse(rect(0, 0, 46, 49, WHITE) + rect(54, 0, 46, 49, WHITE)),
    }
