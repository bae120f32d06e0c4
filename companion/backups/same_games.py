"""Which of their games are ours, and which version of each is kept."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from companion.backups.changes import history_of, play_of
from companion.backups.holdings import Holdings
from companion.backups.matching import Pair, Pairs, is_deleted, with_ids_of
from companion.db.snapshots import Game
from companion.rules.core import Player
from companion.rules.d20.kind_rematch import ExtraHelp
from companion.rules.text import as_json, name_key


class Outcome(NamedTuple):
    kept: Game
    other_way: Game | None = None  # where it went two ways


class _Names(msgspec.Struct):
    players: tuple[Player, Player]


def match(ours: Holdings, theirs: Holdings) -> Pairs[Game]:
    """Logs decide first, since version 8 kept both ways of a game, under ids that they share."""
    pairs = Pairs(ours.games.values(), theirs.games.values())
    pairs.take(pairs.sharing_an_id(), lambda our, their: _line(our) == _line(their))
    pairs.take(pairs.sharing_an_id(), lambda our, their: _begins(our, their) or _begins(their, our))
    pairs.take(_alike(pairs, ours, theirs), _has_same_play)
    pairs.take(pairs.sharing_an_id())
    return pairs


def choose(our: Game, their: Game, *, is_a_record: bool) -> Outcome:
    """The one that is further along, or else the one that was played last."""
    if _begins(our, their):
        return Outcome(our)
    if _begins(their, our):
        return Outcome(their)
    here, there = history_of(our), history_of(their)
    if not there:
        return Outcome(our)
    if not here:
        return Outcome(their, our if our.version > their.version else None)
    # A record holds no Undo, so the log of an imported game differs from its original's.
    mine, other = play_of(here), play_of(there)
    if mine == other:
        original = min(our, their, key=lambda it: (it.origin != "play", it.last_played, it.log))
        return Outcome(our if is_a_record else original)
    if mine[: len(other)] == other or other[: len(mine)] == mine:
        return Outcome(our if len(mine) > len(other) else their)
    # A record does not say when it was played.
    is_ours = is_a_record or (our.last_played, our.log) > (their.last_played, their.log)
    return Outcome(our, their) if is_ours else Outcome(their, our)


def combined(our: Game, their: Game, kept: Game) -> Game:
    """The kept play, with all that a record lacks taken from the game that was really played."""
    original = their if their.origin == "play" != our.origin else our
    return replace(
        their if original is their and _line(our) == _line(their) else kept,
        id=our.id,
        other_ids=with_ids_of(our, their).other_ids,
        number=original.number,
        series=original.series,
        origin=original.origin,
        cup=our.cup or their.cup,
        decides=our.decides or their.decides,
        gift=_gift(original, our, their) if kept.settings == original.settings else None,
    )


def _gift(original: Game, our: Game, their: Game) -> str | None:
    """Two sides differ only where one has ended it, which version 9 did by taking it off."""
    are_both_played = our.origin == their.origin == "play" and our.settings == their.settings
    if not are_both_played or our.gift == their.gift:
        return original.gift
    try:
        gift = msgspec.json.decode(our.gift or their.gift or "", type=ExtraHelp)
    except (RecursionError, msgspec.DecodeError):
        return their.gift  # ours is damaged
    return as_json(replace(gift, is_ended=True))


def version_id(game: Game) -> str:
    """The same on every device for one way that a game went."""
    written = f"{game.series}\n{game.settings}\n{game.log}".encode()
    return hashlib.blake2s(written, digest_size=12).hexdigest()


def _line(game: Game) -> tuple[str, str, str]:
    return game.family, game.settings, game.log


def _begins(game: Game, start: Game) -> bool:
    is_same_game = (game.family, game.settings) == (start.family, start.settings)
    return is_same_game and game.log.startswith(start.log)


def _alike(pairs: Pairs[Game], ours: Holdings, theirs: Holdings) -> Iterator[Pair[Game]]:
    """For a game that came from a record with no id, and so may be any that was played before."""
    by_summary = defaultdict(list)
    for our in pairs.only_ours.values():
        if not is_deleted(our, by=theirs, kept_by=ours):
            by_summary[our.family, our.over, our.turns, our.scores].append(our)
    for their in pairs.only_theirs.values():
        for our in by_summary[their.family, their.over, their.turns, their.scores]:
            may_be = _may_be_a_copy(our, of=their) or _may_be_a_copy(their, of=our)
            is_wanted = may_be and not is_deleted(their, by=ours, kept_by=theirs)
            if is_wanted and _names(our, ours) & _names(their, theirs):
                yield Pair(our, their)


def _may_be_a_copy(game: Game, of: Game) -> bool:
    return game.origin == "unknown" and game.last_played >= of.last_played


def _names(game: Game, side: Holdings) -> set[tuple[str, ...]]:
    """Its players' names today, and those that it began with."""
    today = [side.people[each].name for each in game.seats]
    try:
        began = [each.name for each in msgspec.json.decode(game.settings, type=_Names).players]
    except (RecursionError, msgspec.DecodeError):
        return set()
    return {tuple(map(name_key, names)) for names in (today, began)}


def _has_same_play(our: Game, their: Game) -> bool:
    here, there = history_of(our), history_of(their)
    return bool(here and there and play_of(here) == play_of(there))
