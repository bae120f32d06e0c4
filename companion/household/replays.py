"""Playing through games that are held as snapshots, and so may be damaged."""

from typing import Any

import msgspec
from msgspec.structs import replace

from companion.folded import log_reader
from companion.rules.core import IllegalMove, Move
from companion.rules.d20 import D20
from companion.rules.d20.gifts import Gift
from companion.rules.d20.settings import MAX_DECK_SIZE
from companion.rules.d20.timer import Timer
from companion.rules.history import History
from companion.rules.records import FAMILIES
from companion.store.changes import Summary
from companion.store.snapshots import Game


class Summaries:
    """Plays each game once. That is the slow part, so ask before the database is locked."""

    def __init__(self) -> None:
        self._known: dict[tuple[object, ...], Summary | None] = {}

    def __call__(self, game: Game) -> Summary | None:
        if essence(game) not in self._known:
            history = history_of(game)
            self.note(game, Summary(history.settings.title, history.standing) if history else None)
        return self._known[essence(game)]

    def note(self, game: Game, summary: Summary | None) -> None:
        self._known[essence(game)] = summary


def essence(game: Game) -> tuple[object, ...]:
    """All that playing it through depends on."""
    return game.family, game.settings, game.log, game.version, game.gift, game.timer


def history_of(game: Game) -> History | None:
    """None for a damaged game."""
    try:
        family = FAMILIES[game.family]
        settings = msgspec.json.decode(game.settings, type=family.settings_type)
        log = map(log_reader(family).decode, game.log.split("\n") if game.log else ())
        history = History.begin(family, settings).after(log)
        if game.timer:
            msgspec.json.decode(game.timer, type=Timer)
        is_whole = history.version == game.version and _is_possible(game.gift, history)
    except (LookupError, ValueError, RecursionError, msgspec.DecodeError, IllegalMove):
        return None
    return history if is_whole else None


def play_of(history: History) -> list[Any | Move]:
    """The settings without who is playing, and then the moves that stand. A record has as much."""
    nobodies = (replace(p, name="", colour=None, emblem=None) for p in history.settings.players)
    return [replace(history.settings, players=tuple(nobodies)), *(s.move for s in history.steps)]


def _is_possible(written_gift: str | None, history: History) -> bool:
    if not written_gift:
        return True
    if history.family is not D20:
        return False
    gift = msgspec.json.decode(written_gift, type=Gift)
    shields = history.settings.players[gift.seat].shields
    return bool(0 <= gift.shields <= shields and 0 <= gift.cards < MAX_DECK_SIZE)
