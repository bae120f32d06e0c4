"""What the table wants next from the player whose turn it is."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from companion.games import Game
from companion.rules.core import other
from companion.rules.d20 import engine
from companion.rules.d20.cards import Card, Printed
from companion.rules.d20.state import State
from companion.web.d20.wording import name

# "late_kind" follows a roll that came first, as stored games and programs may have it.
Wanted = Literal["roll", "kind", "pick", "late_kind", "enough", "number", "weak"]
Change = Literal["swap", "retreat", ""]

_TAP_THE_NUMBER = {
    "small": "{who}, tap the smallest attack number on your card.",
    "big": "{who}, tap the biggest attack number on your card.",
    "lands": "{who}, tap the attack number on your card.",
    "hp": "{who}, tap the HP at the top of {rival}’s card.",
}
_IS_IT_ENOUGH = {
    "small": "{who}, is your smallest attack as big as the HP on {rival}’s card?",
    "big": "{who}, is your biggest attack as big as the HP on {rival}’s card?",
    "lands": "{who}, is your attack as big as the HP on {rival}’s card?",
}
_LOOK_FOR_WEAKNESS = (
    "Look at the sign at the top of your card. "
    "If the other card shows that sign as its Weakness, at the bottom, your attack counts double."
)
_DOUBLED = "The other card is weak to yours, so your attack counts double."
_OTHERS: dict[Wanted, str] = {
    "roll": "{who}, roll the die!",
    "kind": "{who}, how many attacks are on your card?",
    "late_kind": "{who}, how many attacks are on your card?",
    "pick": "{who}, which card is yours?",
    "weak": "{who}, is {rival}’s card weak to your card’s sign?",
}

# The chips for the numbers that cards print. The usual ones are at the table, and all in a sheet.
_TENS = range(0, 410, 10)
USUAL_NUMBERS: dict[Printed, range] = {"small": _TENS[:19], "big": _TENS[:19], "hp": _TENS[3:22]}
ALL_NUMBERS: dict[Printed, range] = {"small": _TENS, "big": _TENS, "hp": _TENS[1:]}


class Prompt(NamedTuple):
    wanted: Wanted
    sentence: str
    change: Change
    doubling: str = ""  # where the players must allow for Weakness themselves

    @property
    def spoken(self) -> str:
        offer = " Or tap Swap first, for your own next card." if self.change == "swap" else ""
        return f"{self.doubling} {self.sentence}{offer}".strip()


def prompt(game: Game) -> Prompt:
    state: State = game.state
    what, hit = wanted(state, wants_sums=game.wants_sums[state.turn]), str(state.open_hit)
    if what == "number":
        pattern = _TAP_THE_NUMBER["hp" if state.open_attack else hit]
    else:
        pattern = _IS_IT_ENOUGH[hit] if what == "enough" else _OTHERS[what]
    sentence = pattern.format(who=name(state, state.turn), rival=name(state, other(state.turn)))
    is_weak = state.defender.active.is_weak_to(state.attacker.active)
    if what == "enough" and state.settings.weakness and is_weak is not False:
        return Prompt(what, sentence, "", _DOUBLED if is_weak else _LOOK_FOR_WEAKNESS)
    return Prompt(what, sentence, change(state))


def change(state: State) -> Change:
    """Where both are legal the swap is offered, since it costs nothing."""
    if engine.can_swap(state):
        return "swap"
    return "retreat" if engine.can_retreat(state) else ""


def offered(state: State, player: int, places: Iterable[int]) -> list[tuple[int, Card]]:
    """One of each different card at these places in a saved deck, in the order of their names."""
    deck = state.settings.players[player].deck
    first_places = {deck[index]: index for index in sorted(places, reverse=True)}
    return sorted(((i, card) for card, i in first_places.items()), key=lambda each: each[1].name)


def wanted(state: State, *, wants_sums: bool) -> Wanted:
    if state.question == "kind":
        return "late_kind"
    if state.question == "enough":
        card = state.attacker.active.card
        fills_a_gap = card and card.damage_unknown and not state.open_attack  # once, for good
        return "number" if wants_sums or fills_a_gap else "enough"
    if state.question:
        return state.question
    if state.attacker.active.kind:
        return "roll"
    return "pick" if state.attacker.may_pick else "kind"
