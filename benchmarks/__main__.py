"""python -m benchmarks [PART...]: prints a Markdown table, and fails if a target is missed."""

import os
import platform
import sys

from benchmarks import (
    cards,
    club,
    costs,
    dice,
    harness,
    latency,
    phone,
    photos,
    pocket,
    pocket_photos,
    robot,
)
from tests.serving import QUIET_ENVIRONMENT

PARTS = {
    "tap": latency.tap_to_other_phone,
    "long-game": latency.long_game,
    "start": latency.start_up,
    "stop": latency.stop,
    "many-games": latency.many_games,
    "costs": costs.costs,
    "club": club.club,
    "phone": phone.browsers,
    "pocket": pocket.pocket_app,
    "cards": cards.cards,
    "photos": photos.reading,
    "pocket-photos": pocket_photos.reading,
    "crops": pocket_photos.start_with_crops,
    "dice": dice.dice,
    "robot": robot.strengths,
}


def main(names: list[str]) -> int:
    if unknown := set(names) - set(PARTS):
        sys.exit(f"Unknown part {', '.join(unknown)}. Choose from: {', '.join(PARTS)}")
    os.environ.update(QUIET_ENVIRONMENT)
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # the servers should start as they do at home
    print(f"Python {platform.python_version()}, {platform.system()}, {os.cpu_count()} cores\n")
    print("| What | Measured | Target |\n|---|---|---|")
    missed = False
    for name in names or PARTS:
        with harness.scratch() as folder:
            for figure in PARTS[name](folder):
                verdict = "" if figure.is_met else " **missed**"
                print(
                    f"| {figure.what} | {figure.measured} | {figure.target}{verdict} |", flush=True
                )
                missed |= not figure.is_met
    return int(missed)


sys.exit(main(sys.argv[1:]))
