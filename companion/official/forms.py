"""The short forms of the sheets, and the fields that the longer ones share."""

from collections.abc import Sequence
from typing import Any

from wtforms import HiddenField, SelectChoice, SelectMultipleField
from wtforms.widgets import CheckboxInput

from companion.games.replay import Game
from companion.games.table import SheetForm, read_move
from companion.rules.core import MAX_CARD_NAME, MAX_POINTS, IllegalMove, Move
from companion.rules.official.editions import BENCH_SLOTS, DECK_SIZE, EDITION_LABELS, SLOTS, TODAY
from companion.rules.official.energy import Energy
from companion.web.fields import ChoiceField, NumberField, TextField


def edition_field() -> ChoiceField:
    older = ((name, label) for name, label in EDITION_LABELS.items() if name != TODAY.name)
    return ChoiceField("Which rules?", [(TODAY.name, "Today’s rules"), *older])


class SeveralField(SelectMultipleField):
    """Any number of a few values, as checkboxes."""

    option_widget = CheckboxInput()

    def gettext(self, string: str) -> str:
        return "Choose from these."  # in place of each of WTForms' own messages

    def ngettext(self, singular: str, plural: str, n: int) -> str:
        return self.gettext(singular)


class DiscardField(SeveralField):
    """Some of the Energy cards on one Pokémon."""

    def __init__(self, label: str, **options: Any) -> None:
        super().__init__(label, coerce=int, **options)
        self._attached: Sequence[Energy] = ()

    def offer(self, attached: Sequence[Energy]) -> None:
        self._attached = attached
        self.choices = [SelectChoice(str(place), card) for place, card in enumerate(attached)]

    def tick(self, cards: Sequence[Energy]) -> None:
        left: list[Energy | None] = list(self._attached)
        for card in cards:
            left[left.index(card)] = None
        self.data = [place for place, card in enumerate(left) if card is None]

    @property
    def cards(self) -> tuple[Energy, ...]:
        return tuple(card for i, card in enumerate(self._attached) if i in (self.data or ()))


class ButtonsForm(SheetForm):
    """For a sheet whose buttons each post a whole move."""

    move = HiddenField()

    @property
    def is_tapped(self) -> bool:
        return self.is_submitted()

    @property
    def is_skipped(self) -> bool:
        return self.is_tapped

    def tapped(self, game: Game) -> Move | None:
        if self.is_tapped and self.validate():
            try:
                return read_move(game, self.move.data)
            except IllegalMove as error:
                self.form_errors.append(str(error))
        return None


class TypedForm(ButtonsForm):
    """For a sheet that has fields too."""

    @property
    def is_tapped(self) -> bool:
        return bool(self.move.raw_data)

    def is_filled_in(self) -> bool:
        return not self.is_tapped and self.validate_on_submit()


class RetreatForm(TypedForm):
    to = ChoiceField("Who goes in?", [(slot, slot) for slot in BENCH_SLOTS])
    discard = DiscardField("Energy to discard")


class TrainerForm(TypedForm):
    kind = ChoiceField(
        "Kind",
        [(kind, kind) for kind in ("item", "supporter", "stadium")],
        missing="Choose one of these to play it.",
    )
    name = TextField("Its name", longest=MAX_CARD_NAME)


class ToolForm(TypedForm):
    extra_hp = ChoiceField(
        "Does it add HP?",
        [(0, "No"), *((points, f"+{points}") for points in (*range(10, 90, 10), 100))],
        int,
        default=0,
    )
    slot = ChoiceField("Who gets it?", [(slot, slot) for slot in SLOTS])


class AmountForm(TypedForm):
    amount = NumberField("Another amount", low=1, high=MAX_POINTS)
    way = ChoiceField(
        "Way",
        [("damage", "Damage"), ("heal", "Heal")],
        missing="Damage or heal? Choose one of these.",
    )


class DeckCountForm(TypedForm):
    count = NumberField("Cards in the deck", low=0, high=DECK_SIZE)
