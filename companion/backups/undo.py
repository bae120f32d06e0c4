"""Taking back an adding, and nothing that has happened since."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from msgspec.structs import asdict, replace

from companion.backups import holdings
from companion.backups.changes import Change
from companion.backups.holdings import Holdings, known_as
from companion.db.snapshots import AnyThing, Cup, Deck, Game, Person


class Undone(NamedTuple):
    after: Holdings
    staying: list[AnyThing]  # which came with the adding, and has been used since


def to_keep(changes: Iterable[Change]) -> list[Change]:
    """A game's version and time tell whether it was played on, so its new log is not kept."""
    return [
        Change(each.before, replace(each.after, log="")) if isinstance(each.after, Game) else each
        for each in changes
    ]


def plan(now: Holdings, changes: Sequence[Change]) -> Undone:
    after, staying = now.copy(), list[AnyThing]()
    added = []
    for change in changes:
        if change.before and not change.after:
            _bring_back(change.before, after)
        elif change.after and (here := now.shelves[type(change.after)].get(change.after.id)):
            if isinstance(here, Game) and _is_used_since(here, change.after):
                staying.append(here)
            elif change.before:
                after.put(_reverted(here, change.before, change.after))
            else:
                added.append((here, _is_used_since(here, change.after)))
    for thing, is_used in reversed(added):  # games go before the people who played them
        if is_used or _is_named(thing, after):
            staying.append(thing)
        else:
            del after.shelves[type(thing)][thing.id]
    _follow_merges(after, now)
    holdings.give_distinct_names(after, now)
    return Undone(after, staying)


def _bring_back(thing: AnyThing, held: Holdings) -> None:
    if thing.id not in held.shelves[type(thing)]:
        held.put(thing)


def _is_used_since(here: AnyThing, added: AnyThing) -> bool:
    if isinstance(here, Game) and isinstance(added, Game):
        return (here.version, here.last_played) != (added.version, added.last_played)
    if isinstance(here, Person) and isinstance(added, Person):
        return (here.changed, here.ids) != (added.changed, added.ids)
    return here != added


def _reverted(here: Any, before: Any, after: Any) -> Any:
    """Each part that is still as the adding left it."""
    if isinstance(here, Game):
        after = replace(after, log=here.log)
    parts = {n: v for n, v in asdict(before).items() if getattr(here, n) == getattr(after, n)}
    if isinstance(here, Person | Deck | Cup):
        since = {part: at for part, at in here.changed.items() if at != after.changed.get(part)}
        parts = {name: value for name, value in parts.items() if name not in since}
        parts["changed"] = before.changed | since
    return replace(here, **parts)


def _is_named(thing: AnyThing, held: Holdings) -> bool:
    if isinstance(thing, Deck):
        return any(person.deck == thing.id for person in held.people.values())
    if not isinstance(thing, Person | Cup):
        return False
    deleted = (each.thing for each in held.binned.values() if isinstance(each.thing, Game))
    # A deleted game may name them from before they were merged into someone who is here.
    merged = {i for each in held.people.values() if each.id != thing.id for i in each.other_ids}
    named = {each for game in deleted for each in (game.cup, *game.seats)} - merged
    named.update(each for game in held.games.values() for each in (game.cup, *game.seats))
    named.update(each.person for cup in held.cups.values() for each in cup.entrants)
    return not named.isdisjoint(thing.ids)


def _follow_merges(held: Holdings, now: Holdings) -> None:
    """What comes back may name someone who has been merged since."""
    for game in list(held.games.values()):
        first, second = (known_as(held.people, each) for each in game.seats)
        if first and second and first != second:
            held.put(replace(game, seats=(first.id, second.id)))
        elif game.id in now.games:
            held.put(now.games[game.id])
        else:
            del held.games[game.id]
            for binned in (each for each in now.binned.values() if each.thing.id == game.id):
                held.put(binned)
    for cup in list(held.cups.values()):
        if any(each.person not in held.people for each in cup.entrants):
            held.put(now.cups[cup.id])
