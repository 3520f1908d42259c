"""python -m tools.screenshots [train | score FOLDER]"""

import argparse
from pathlib import Path

from minesweeper.screenshots.network import WEIGHTS

from .lettering import system_fonts
from .scoring import print_scores
from .training import make_examples, save, share_right, train

_HELD_BACK = 5000  # cells


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.screenshots")
    parser.set_defaults(folder=None, sheets=30_000, rounds=12, out=WEIGHTS)
    commands = parser.add_subparsers()
    training = commands.add_parser(
        "train",
        help="write the network's weights (the default)",
        argument_default=argparse.SUPPRESS,
    )
    training.add_argument("--sheets", type=int, help="made-up skins, of 20 cells each")
    training.add_argument("--rounds", type=int, help="passes through them")
    training.add_argument("--out", type=Path)
    scoring = commands.add_parser("score", help="read the pictures that FOLDER/truth.jsonl lists")
    scoring.add_argument("folder", type=Path)
    arguments = parser.parse_args()
    if arguments.folder:
        print_scores(arguments.folder)
        return
    fonts = system_fonts()
    inputs, signs = make_examples(arguments.sheets, fonts)
    held = min(_HELD_BACK, len(signs) // 10)
    weights = train(inputs[held:], signs[held:], arguments.rounds)
    save(weights, arguments.out)
    share = share_right(weights, inputs[:held], signs[:held])
    print(f"{len(fonts)} fonts, {len(signs)} cells; {share:.1%} right of {held} held back")


if __name__ == "__main__":
    main()
