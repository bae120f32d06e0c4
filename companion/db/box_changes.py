"""How many copies of a card a box holds, counted from every change that was ever made to them.

Two devices merge by keeping the changes of both. So they agree however often and in whatever order
they meet, and need no clock.
"""

import secrets
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Annotated

from msgspec import Meta, Struct

Count = Annotated[int, Meta(ge=0, le=10**9)]


class Kind(IntEnum):
    """What a change does. The numbers are stored, and order changes that were made side by side."""

    AT_LEAST = 0  # as for a deck's cards, which are the same cards on every device
    TAKEN_BEFORE = 1  # all that were taken out before changes were listed. The highest counts
    TAKE = 2
    ADD = 3


class BoxChange(Struct, frozen=True, order=True, array_like=True):
    """One change to the copies of a card."""

    step: Count  # one more than that of any change which its device knew
    kind: Kind
    copies: Count
    owners: tuple[str, ...]  # every id that the box's owner had by then
    id: str = ""  # without one, the same change made on two devices counts once


Changes = tuple[BoxChange, ...]


@dataclass
class _Pile:
    """The copies of someone who was not yet known to be anyone else."""

    owners: set[str]
    copies: int = 0
    taken_before: int = 0

    def apply(self, change: BoxChange) -> None:
        match change.kind:
            case Kind.AT_LEAST:
                self.copies = max(self.copies, change.copies)
            case Kind.TAKEN_BEFORE:
                self.copies -= max(change.copies - self.taken_before, 0)
                self.taken_before = max(self.taken_before, change.copies)
            case Kind.TAKE:
                self.copies -= change.copies
            case Kind.ADD:
                self.copies += change.copies
        self.copies = max(self.copies, 0)  # two devices may both have taken out the last one


def count(changes: Sequence[BoxChange]) -> int:
    """Count the copies. Where two people turn out to be one, the larger of their counts stays."""
    if len(changes) == 1 and changes[0].kind in (Kind.AT_LEAST, Kind.ADD):
        return changes[0].copies  # as for nearly every card of a large box
    piles: list[_Pile] = []
    for change in sorted(changes):
        own = _Pile(set(change.owners))
        for pile in [each for each in piles if not each.owners.isdisjoint(change.owners)]:
            piles.remove(pile)
            own.owners |= pile.owners
            own.copies = max(own.copies, pile.copies)
            own.taken_before = max(own.taken_before, pile.taken_before)
        own.apply(change)
        piles.append(own)
    return max((pile.copies for pile in piles), default=0)


def then(
    changes: Changes, kind: Kind, copies: int, owners: Iterable[str], *, counts_once: bool = False
) -> Changes:
    """Return the changes with one more, which follows them all.

    With `counts_once` it is something that two devices may both do to the very same copies.
    """
    step = 1 + max((each.step for each in changes), default=0)
    known = {*owners, *(owner for each in changes for owner in each.owners)}
    own_id = "" if counts_once or kind == Kind.AT_LEAST else secrets.token_urlsafe(6)
    return (*changes, BoxChange(step, kind, copies, tuple(sorted(known)), own_id))


def merged(ours: Changes, theirs: Changes) -> Changes:
    """Return the changes of both devices, each once."""
    return ours if ours == theirs else tuple(sorted({*ours, *theirs}))
