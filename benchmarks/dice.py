"""Whether the app's die is fair."""

from collections import Counter
from collections.abc import Iterator
from math import erfc, exp, gamma, sqrt
from pathlib import Path

from benchmarks.harness import Figure
from companion.games.play import throw
from companion.rules.d20 import D20
from companion.rules.d20.settings import Player, Settings
from companion.rules.history import History

ROLLS = 1_000_000


def p_value(chi_square: float, freedom: int) -> float:
    """The upper tail of the chi-square distribution, for odd degrees of freedom."""
    half = chi_square / 2
    terms = (half ** (k - 0.5) / gamma(k + 0.5) for k in range(1, freedom // 2 + 1))
    return erfc(sqrt(half)) + exp(-half) * sum(terms)


def dice(_folder: Path) -> Iterator[Figure]:
    faces = History.begin(D20, Settings(players=(Player(name="A"), Player(name="B")))).next_throw()
    counts, expected = Counter(throw(faces) for _ in range(ROLLS)), ROLLS / len(faces)
    chi_square = sum((counts[face] - expected) ** 2 / expected for face in faces)
    freedom = len(faces) - 1
    p = p_value(chi_square, freedom)
    measured = f"χ² = {chi_square:.1f} on {freedom} degrees of freedom, p = {p:.2f}"
    yield Figure("A million rolls", measured, "reported")
