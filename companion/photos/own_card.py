"""Making a family's own card from its photo and a few numbers, which are tapped on chips."""

from typing import Any, Self

from flask import request
from wtforms import BooleanField, Form

from companion.catalogue.printing import Printing
from companion.decks.card_form import MIGHTY
from companion.language import Words, pgettext, phrase, pphrase
from companion.photos.drafts import Item
from companion.rules.core import MAX_CARD_NAME, MAX_POINTS
from companion.rules.d20.cards import Card
from companion.web.fields import ChoiceField, TextField

_NO_NUMBER = phrase("Tap the attack’s number, or None.")

OWN = "own"  # what its button posts as `card_id`
_NO_ATTACK = -1
_TENS = range(0, 410, 10)
_BOASTS = (500, 600, 700, 800, 900, 1000, 2000, 5000, 9000, MAX_POINTS)  # as fakes print them


class Chips(ChoiceField):
    """A row of numbers to tap. The `usual` ones are in sight, and the rest one tap further."""

    def __init__(self, label: Words, usual: range, **more: Any) -> None:
        super().__init__(label, coerce=int, **more)
        self.usual = set(usual)

    def fill(self, lowest: int, seen: int | None) -> None:
        """Offer the numbers from `lowest` on. One that was `seen` before gets a chip of its own."""
        if seen is not None and lowest <= seen <= MAX_POINTS:
            self.usual.add(seen)
        numbers = sorted(n for n in {_NO_ATTACK, *_TENS, *_BOASTS, *self.usual} if n >= lowest)
        self.offer(
            [(n, pgettext("no attack", "None") if n == _NO_ATTACK else str(n)) for n in numbers]
        )
        self.usual |= {_NO_ATTACK, self.data}


class OwnCardForm(Form):
    """The chips for a card's HP and damage. It is posted inside a form that holds the token.

    It is no CardForm: a child taps numbers here, and types neither attacks nor a type.
    """

    hp = Chips(phrase("HP"), _TENS[3:21], missing=phrase("Tap the HP at the top of the card."))
    first = Chips(pphrase("noun", "Attack"), _TENS[:11], missing=_NO_NUMBER)
    second = Chips(phrase("Second attack"), _TENS[1:12], missing=_NO_NUMBER)
    mighty = BooleanField(MIGHTY)
    title = TextField(phrase("Name, if you like"), longest=MAX_CARD_NAME)

    @staticmethod
    def is_posted() -> bool:
        """Say whether the request comes from this form's button."""
        return request.form.get("card_id") == OWN

    @classmethod
    def of(cls, item: Item, told: Card | None = None) -> Self:
        """Return the form, filled in.

        What a table was `told` comes before what the photo showed.
        """
        name, hp, damage, mighty = _known_of(item)
        if told:
            name, hp, mighty = told.name or name, told.hp or hp, told.mighty
            if told.attacks is not None and not told.damage_unknown:
                damage = sorted(each.points for each in told.attacks) or [_NO_ATTACK]
        first = damage[0] if damage else None
        unread = None if told and told.kind == "two" else _NO_ATTACK  # None makes the chips ask
        second = damage[-1] if damage[1:] else unread
        known = {"hp": hp, "first": first, "second": second, "mighty": mighty, "title": name}
        form = cls(request.form if cls.is_posted() else None, prefix=OWN, data=known)
        form.hp.fill(1, hp)
        form.first.fill(_NO_ATTACK, first)
        form.second.fill(_NO_ATTACK, second)
        return form

    def card(self, item: Item) -> Printing:
        """Return the card, with the item's crop as its picture."""
        damage = (each.data for each in (self.first, self.second) if each.data != _NO_ATTACK)
        return item.made_own(self.title.data or "", self.hp.data, damage, mighty=self.mighty.data)


def _known_of(item: Item) -> tuple[str, int | None, list[int], bool]:
    """Its name, HP, damage and might: as they were chosen before, or else as they were read."""
    if card := item.card if item.is_own else item.as_read:
        damage = [int(attack.damage) for attack in card.attacks or ()]
        return card.name, card.hp, damage or [_NO_ATTACK], card.mighty
    if (seen := item.detected) is None:
        return "", None, [], False
    return seen.name[:MAX_CARD_NAME], seen.hp, sorted(seen.damage), False
