"""The lines of the chart that shows how a game went."""

from itertools import groupby

from companion.rules.core import SEATS
from companion.rules.history import History

WIDTH, HEIGHT = 300, 60


def paths(history: History) -> list[str]:
    """For each player, an SVG path that steps down as their score does."""
    states = [*(step.before for step in history.steps), history.state]
    scores = [history.ruleset.standing(state).scores for state in states]
    top = max(1, *map(max, scores))
    return [_path([pair[seat] for pair in scores], top) for seat in SEATS]


def _path(scores: list[int], top: int) -> str:
    path, reached = "", 0
    for score, run in groupby(scores):
        reached += len(list(run))
        y = round(HEIGHT * (1 - score / top))
        path += f"{'V' if path else 'M0 '}{y}H{round(WIDTH * reached / len(scores))}"
    return path
