"""Runs the benchmarks: python -m tools.benchmark [GROUP ...]"""

import argparse
from importlib import import_module

GROUPS = (
    "boards",
    "press",
    "frames",
    "launch",
    "download",
    "memory",
    "odds",
    "logic",
    "career",
    "web",
    "rooms",
    "screenshots",
)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.benchmark")
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=", ".join(GROUPS))
    print("| Work | Ours | Peer | Ratio |\n|---|---|---|---|")
    for group in parser.parse_args().groups or GROUPS:
        # A row is in seconds, unless it names a unit.
        for what, ours, peer, *unit in import_module(f"{__package__}.{group}").measure():
            scale, name = (1, unit[0]) if unit else (1000, "ms")
            figures = f"{ours * scale:.3g} {name} | {peer * scale:.3g} {name} | {ours / peer:.2f}"
            print(f"| {what} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
