"""Guessing which cards of a photo are the very ones that an earlier photo showed.

The cards mostly lie still between two photos, so a shared card has the same neighbours in both.
"""

from collections import Counter
from typing import NamedTuple

from companion.photos.drafts import Photo

_SAME_PLACE = 0.7  # card widths, with room for two photos' different slants
_AGREEING_PER_CLASH = 2


class _Lying(NamedTuple):
    key: str
    kind: object
    centre: complex
    across: complex  # from its left side to its right


def seen_again(photo: Photo, earlier: Photo) -> set[str]:
    """Return the keys of a photo's items that seem to be in the earlier photo too."""
    ours, theirs = _cards_of(photo), _cards_of(earlier)
    if len(ours) == len(theirs) == 1:
        return set()  # as a family shows its copies, one after the other
    pairs = ((our, their) for our in ours for their in theirs if our.kind == their.kind)
    agreeing = max((_agreeing(ours, theirs, *pair) for pair in pairs), key=len, default=set[str]())
    shared = Counter(each.kind for each in ours) & Counter(each.kind for each in theirs)
    are_laid_anew = len(agreeing) < 2 and shared.total() > min(len(ours), len(theirs)) / 2
    return {each.key for each in ours if each.kind in shared} if are_laid_anew else agreeing


def _agreeing(ours: list[_Lying], theirs: list[_Lying], our: _Lying, their: _Lying) -> set[str]:
    """The cards that fall on their like when `our` is laid on `their`, unless many clash."""
    agreeing, clashes = set(), 0
    for card in ours:
        place = their.centre + (card.centre - our.centre) * their.across / our.across
        under = min(theirs, key=lambda each: abs(each.centre - place))
        if abs(under.centre - place) > _SAME_PLACE * abs(under.across):
            continue
        if under.kind == card.kind:
            agreeing.add(card.key)
        else:
            clashes += 1
    return agreeing if len(agreeing) > _AGREEING_PER_CLASH * clashes else set()


def _cards_of(photo: Photo) -> list[_Lying]:
    width, height = photo.size or (1, 1)
    cards = []
    for item in photo.items:
        if item.detected and (kind := item.kind):
            a, b, c, d = (complex(x * width, y * height) for x, y in item.detected.corners)
            cards.append(_Lying(item.key, kind, (a + b + c + d) / 4, (b - a + c - d) / 2))
    return cards
