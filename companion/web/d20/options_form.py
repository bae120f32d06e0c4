"""The form on which a D20 game's options are chosen."""

from collections.abc import Mapping, Sequence
from typing import Any

from wtforms import FormField, HiddenField, SelectChoice, SelectField

from companion.rules.d20.settings import MAX_DECK_SIZE, MAX_RETREAT_LIMIT, QUICK, Player, Settings
from companion.store.decks import Deck
from companion.web.d20.saved_decks import Seated
from companion.web.fields import ChoiceField, NumberField, read_number
from companion.web.players import PairForm, PlayerForm, as_form_data
from companion.web.words import counted


class SideForm(PlayerForm):
    deck = SelectField("Deck", validate_choice=False)  # one deleted meanwhile is dropped
    deck_size = NumberField("Cards in the deck", low=1, high=MAX_DECK_SIZE)
    sized_for = HiddenField()  # the deck that was chosen when the size was last filled in

    def offer(self, decks: Mapping[str, Deck]) -> None:
        self.decks = decks
        self.deck.choices = [SelectChoice("", "Any cards")] + [
            SelectChoice(value, f"{deck.name} · {counted(size, 'card')}", {"data-size": size})
            for value, deck in decks.items()
            for size in [deck.contents.size]
        ]

    def fit_size(self, retreat_limit: int | None) -> None:
        """A newly picked deck sets the size, unless one was typed. A quick game stays quick."""
        deck, size = self.decks.get(self.deck.data), self.deck_size.data
        if deck and self.deck.data != self.sized_for.data and size == self.deck_size.object_data:
            is_quick = (size, retreat_limit) == QUICK
            self.resize(min(deck.contents.size, QUICK.deck_size if is_quick else MAX_DECK_SIZE))
        self.sized_for.data = self.deck.data

    def resize(self, size: int | None) -> None:
        self.deck_size.data, self.deck_size.raw_data = size, None

    def seated(self) -> Seated:
        fields = {name: self[name].data for name in ("name", "colour", "emblem", "deck_size")}
        return Seated(Player(**fields), self.decks.get(self.deck.data))


class OptionsForm(PairForm):
    near = FormField(SideForm)
    far = FormField(SideForm)
    first = ChoiceField("Who is youngest? They start.", coerce=int)
    retreat_limit = NumberField("Retreats each", low=0, high=MAX_RETREAT_LIMIT, optional=True)
    even_sizes = HiddenField()  # posted by the button of a fair game, as "20:17"

    @classmethod
    def of(
        cls,
        usual: Settings,
        seated: Sequence[Seated],
        decks: Mapping[str, Deck],
        asked: Mapping[str, str],
    ) -> "OptionsForm":
        """`asked` is the address's query, which holds a handicap or a deck to play with."""
        near, far = (
            {key: asked.get(f"{prefix}-{key}", value) for key, value in data.items()}
            for seat, prefix in enumerate(("near", "far"))
            for data in [_side_data(seated[seat], seat)]
        )
        form = cls(near=near, far=far, first=usual.first, retreat_limit=usual.retreat_limit)
        form.first.offer([(seat, side["name"].data) for seat, side in enumerate(form.sides)])
        for side in form.sides:
            side.offer(decks)
            side.fit_size(form.retreat_limit.data)
        if form.even_sizes.data:
            for side, size in zip(form.sides, form.even_sizes.data.split(":"), strict=False):
                side.resize(read_number(size))
        return form

    @property
    def sides(self) -> tuple[Any, Any]:
        return self.near.form, self.far.form

    def seated(self) -> list[Seated]:
        return [side.seated() for side in self.sides]

    def settings(self) -> Settings:
        near, far = (each.with_cards for each in self.seated())
        return Settings(
            players=(near, far), first=self.first.data, retreat_limit=self.retreat_limit.data
        )


def _side_data(seated: Seated, seat: int) -> dict[str, Any]:
    deck = str(seated.deck.id) if seated.deck else ""
    sizes = {"deck_size": seated.player.deck_size, "deck": deck, "sized_for": deck}
    return as_form_data(seated.player, seat) | sizes
