"""What the table wants next, and from whom."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from companion.d20.wording import name
from companion.db.things import Help
from companion.games.replay import Game
from companion.rules.core import other
from companion.rules.d20 import engine, naming
from companion.rules.d20.cards import UNKNOWN_DAMAGE, Card, Printed
from companion.rules.d20.moves import Kept
from companion.rules.d20.state import State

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


class Offer(NamedTuple):
    """A card of a saved deck that may be the one in play."""

    place: int
    card: Card
    keep: tuple[Kept, ...]


class Prompt(NamedTuple):
    """What the table asks of one player."""

    player: int
    wanted: Wanted
    sentence: str
    change: Change
    doubling: str = ""  # where the players must allow for Weakness themselves

    @property
    def spoken(self) -> str:
        offer = " Or tap Swap first, for your own next card." if self.change == "swap" else ""
        return f"{self.doubling} {self.sentence}{offer}".strip()


def prompt(game: Game) -> Prompt:
    """Return what the table asks next, and of whom."""
    state: State = game.state
    finds_numbers = game.people[state.turn].help == Help.FIND_NUMBERS
    what, hit = wanted(state, wants_sums=finds_numbers), str(state.open_hit)
    if what == "number":
        pattern = _TAP_THE_NUMBER["hp" if state.open_attack else hit]
    else:
        pattern = _IS_IT_ENOUGH[hit] if what == "enough" else _OTHERS[what]
    asked = state.turn if state.picker is None else state.picker
    sentence = pattern.format(who=name(state, asked), rival=name(state, other(asked)))
    is_weak = state.defender.active.is_weak_to(state.attacker.active)
    if what == "enough" and state.settings.weakness and is_weak is not False:
        return Prompt(asked, what, sentence, "", _DOUBLED if is_weak else _LOOK_FOR_WEAKNESS)
    return Prompt(asked, what, sentence, change(state))


def change(state: State) -> Change:
    """Return the way to change cards that is on offer. A swap comes first, since it is free."""
    if engine.can_swap(state):
        return "swap"
    return "retreat" if engine.can_retreat(state) else ""


def offered(state: State, player: int, places: Iterable[int]) -> list[Offer]:
    """List one of each different card at these places in a saved deck, in order of name."""
    deck = state.settings.players[player].deck
    first_places = {deck[index]: index for index in sorted(places, reverse=True)}
    fighter = state.sides[player].active
    offers = (Offer(i, card, naming.to_keep(card, fighter)) for card, i in first_places.items())
    return sorted(offers, key=lambda offer: offer.card.name)


def wanted(state: State, *, wants_sums: bool) -> Wanted:
    """Return the kind of answer that the table waits for."""
    if state.picker is not None:
        return "pick"
    if state.question == "kind":
        return "late_kind"
    if state.question == "enough":
        fills_a_gap = _has_lost_numbers(state.attacker.active.card) and not state.open_attack
        return "number" if wants_sums or fills_a_gap else "enough"
    if state.question:
        return state.question
    return "roll" if state.rolls_as else "kind"


def _has_lost_numbers(card: Card | None) -> bool:
    """The catalogue's gaps are asked for once, for good. Numbers that a parent left out are not."""
    if not (card and card.damage_unknown):
        return False
    return all(attack.damage != UNKNOWN_DAMAGE for attack in card.attacks or ())
