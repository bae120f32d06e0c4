"""Guessing which cards of a photo are the very ones that an earlier photo showed.

The cards mostly lie still between two photos, so a shared card has the same neighbours in both.
"""

from collections import Counter
from typing import NamedTuple

from msgspec.structs import replace

from companion.photos.drafts import Item, Photo

_SAME_PLACE = 0.7  # card widths, with room for two photos' different slants
_AGREEING_PER_CLASH = 2


class _Lying(NamedTuple):
    item: Item
    kind: object
    centre: complex
    across: complex  # from its left side to its right


_Pairs = list[tuple[Item, Item]]  # each card as the later and the earlier photo show it


def compare(photo: Photo, earlier: Photo) -> None:
    """Mark a photo's items that seem to be in the earlier photo too.

    Where one of the two shows a card badly, it is taken for what the other shows.
    """
    ours, theirs = _cards_of(photo), _cards_of(earlier)
    if len(ours) == len(theirs) == 1:
        return  # as a family shows its copies, one after the other
    alike = ((x, y) for x in ours for y in theirs if x.kind and x.kind == y.kind)
    pairs = max((_pairs(ours, theirs, *each) for each in alike), key=len, default=_Pairs())
    shared = Counter(each.kind for each in ours if each.kind) & Counter(x.kind for x in theirs)
    if len(pairs) < 2 and shared.total() > min(len(ours), len(theirs)) / 2:  # laid out anew
        for card in ours:
            card.item.seems_the_same |= card.kind in shared
    for our, their in pairs:
        our.seems_the_same = True
        worse, better = sorted((our, their), key=_clearness)
        if worse.detected and better.detected and not worse.chosen:
            worse.detected = replace(better.detected, corners=worse.detected.corners)
            worse.offers = better.offers


def _pairs(ours: list[_Lying], theirs: list[_Lying], our: _Lying, their: _Lying) -> _Pairs:
    """The cards that fall on each other when `our` is laid on `their`, unless many clash."""
    agreeing, unclear, clashes = _Pairs(), _Pairs(), 0
    for card in ours:
        place = their.centre + (card.centre - our.centre) * their.across / our.across
        under = min(theirs, key=lambda each: abs(each.centre - place))
        if abs(under.centre - place) > _SAME_PLACE * abs(under.across):
            continue
        if card.kind and card.kind == under.kind:
            agreeing.append((card.item, under.item))
        elif _may_be_misread(card.item, under.item) or _may_be_misread(under.item, card.item):
            unclear.append((card.item, under.item))
        else:
            clashes += 1
    if len(agreeing) <= _AGREEING_PER_CLASH * clashes:
        return []
    return agreeing + unclear if len(agreeing) > 1 else agreeing


def _may_be_misread(item: Item, instead_of: Item) -> bool:
    is_unclear = (item.is_cut_off or item.is_doubtful) and not item.chosen
    return is_unclear and (item.name == instead_of.name or not item.kind)


def _clearness(item: Item) -> tuple[bool, bool, bool]:
    return bool(item.kind), not item.is_cut_off, not item.was_doubtful


def _cards_of(photo: Photo) -> list[_Lying]:
    width, height = photo.size or (1, 1)
    cards = []
    for item in photo.items:
        if item.detected and not item.is_left_out:
            a, b, c, d = (complex(x * width, y * height) for x, y in item.detected.corners)
            cards.append(_Lying(item, item.kind, (a + b + c + d) / 4, (b - a + c - d) / 2))
    return cards
