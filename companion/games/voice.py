"""Choosing among a sentence's wordings, so that the voice varies and every device agrees."""

import zlib
from collections.abc import Sequence

from companion.games.replay import Game
from companion.language import Words


def vary(game: Game, wordings: Sequence[Words], times_said: int = 0, **blanks: object) -> str:
    """Fill in the next of these wordings. Each game begins at another one."""
    start = zlib.crc32(game.id.encode())
    return wordings[(start + times_said) % len(wordings)].format(**blanks)
