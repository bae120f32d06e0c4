"""The card catalogue: its download, search and pictures, and each game's view of a card."""

from collections.abc import Callable

OnProgress = Callable[[float], None]  # is told how much of a long job is done, from 0 to 1
