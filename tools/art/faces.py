"""The face on the new-game button."""

from tools.art.svg import circle, ellipse, line, shape


def faces(head: str, ink: str) -> dict[str, str]:
    smile = line("M30 61Q50 83 70 61", ink, 5.5)
    lens = "h29v9q-1 13-14.5 13t-14.5-13z"
    features = {
        "calm": ellipse(35, 40, 5.5, 7.5, ink) + ellipse(65, 40, 5.5, 7.5, ink) + smile,
        "surprised": (
            circle(34, 41, 7, ink)
            + circle(66, 41, 7, ink)
            + line("M25 28Q31 21 40 24M75 28Q69 21 60 24", ink, 4)
            + ellipse(50, 70, 9.5, 12, ink)
        ),
        "dead": (
            line("M27 32l15 15m0-15l-15 15M58 32l15 15m0-15l-15 15", ink, 5.5)
            + line("M33 74Q50 57 67 74", ink, 5.5)
        ),
        "cool": (
            line("M8 38L17 34H83L92 38", ink, 5)
            + shape(f"M17 33{lens}M54 33{lens}", ink)
            + line("M24 45l6-6M61 45l6-6", "#ffffffb0", 3)
            + line("M34 68Q54 82 70 63", ink, 5.5)
        ),
    }
    return {name: head + drawn for name, drawn in features.items()}
