"""The D20 game's names for things and for its house rules, and the sentences that pages share."""

from typing import NamedTuple

from msgspec.structs import replace

from companion.language import Phrase, Words, _, ngettext, phrase, pphrase
from companion.rules.core import other, with_one
from companion.rules.d20 import moves
from companion.rules.d20.bands import Hit, Kind
from companion.rules.d20.events import Struck
from companion.rules.d20.house_rules import HouseRules
from companion.rules.d20.state import State
from companion.rules.history import Step


class KindName(NamedTuple):
    name: Phrase
    hint: Words = ""


class HitName(NamedTuple):
    band: Phrase  # on the strip of bands
    shout: Phrase


class CardSentence(NamedTuple):
    """A sentence about a card, in two wordings, since the card may have no name."""

    named: Phrase  # with {card}
    unnamed: Phrase

    def about(self, card: str, **blanks: object) -> str:
        """Word it for the card of this name, which is empty if it has none."""
        return (self.named if card else self.unnamed).format(card=card, **blanks)


KINDS: dict[Kind, KindName] = {
    "two": KindName(phrase("Two or more attacks")),
    "one": KindName(phrase("One attack"), phrase("Basic or Stage 1")),
    "mighty": KindName(phrase("One attack, mighty"), phrase("Stage 2, Legendary, EX…")),
    "none": KindName(phrase("No attack")),
}
HITS: dict[Hit, HitName] = {
    "miss": HitName(pphrase("band of rolls", "Miss"), phrase("Miss!")),
    "small": HitName(pphrase("band of rolls", "Small"), phrase("Small hit!")),
    "big": HitName(pphrase("band of rolls", "Big"), phrase("Big hit!")),
    "lands": HitName(pphrase("band of rolls", "Hit"), phrase("Hit!")),
    "killshot": HitName(pphrase("band of rolls", "Killshot"), phrase("Killshot!")),
}
_TAKEN_BACK = {
    moves.Roll: phrase("Took back the roll."),
    moves.Answer: phrase("Took back the answer."),
    moves.Retreat: phrase("Took back the retreat."),
    moves.Swap: phrase("Took back the swap."),
    moves.Identify: phrase("Took back the card’s name."),
    moves.Pick: phrase("Took back the card’s name."),
    moves.SetNumber: phrase("Took back the number."),
    moves.Finish: phrase("The game goes on."),
    moves.LimitRetreats: phrase("Took back the limit."),
    moves.SetTapped: phrase("The card lies as before."),
    moves.SetKind: phrase("Took back the card’s attacks."),
    moves.KnockOut: phrase("The card is back."),
    moves.Pass: phrase("The turn goes back."),
}


class Switch(NamedTuple):
    """A house rule that is on or off, as pages show it."""

    label: Phrase
    picture: str  # in templates/d20/rule_pictures.html, or the id of a drawing in art.svg
    sentence: Phrase  # for a child


SWITCHES = {  # by their names in HouseRules
    "damage_adds_up": Switch(
        phrase("Damage adds up"),
        "hp-bar",
        phrase("Every hit takes HP away. A card with no HP left is knocked out."),
    ),
    "weakness": Switch(
        phrase("Weakness"),
        "weakness",
        phrase("An attack counts double on a card that is weak to your card’s sign."),
    ),
}
JUST_ROLL = Switch(
    phrase("Just roll"), "die", phrase("Just roll! Two hits knock a card out, and so does a 20.")
)


def name(state: State, player: int) -> str:
    """Return a player's name."""
    return state.settings.players[player].name


def card_name(state: State, player: int) -> str:
    """Return the name of a player's card in play, or "" if it has none."""
    card = state.sides[player].active.card
    return card.name if card else ""


def as_judged(step: Step) -> State:
    """Return the table before a move, with the defender as that move named it to judge a roll."""
    before: State = step.before
    defender = before.defender
    target = step.events[0].target if step.events else defender.active.card
    if target == defender.active.card:
        return before
    named = replace(defender, active=replace(defender.active, card=target))
    return replace(before, sides=with_one(before.sides, other(before.turn), named))


def working(struck: Struck) -> str:
    """Word the sum that decided an attack, or return "" if the app did not do it."""
    if not struck.attack or struck.points is None:
        return ""
    attack = f"{struck.attack.name} {struck.points}{' × 2' if struck.is_doubled else ''}".strip()
    return _("{attack} against {hp} HP", attack=attack, hp=struck.target_hp)


def taken_back(step: Step) -> str:
    """Say what an Undo did."""
    return str(_TAKEN_BACK[type(step.move)])


def has_shields(name: str, count: int) -> str:
    """Say how many shields a player has."""
    return ngettext("{name} has one shield.", "{name} has {count} shields.", count, name=name)


def switched_on(rules: HouseRules) -> dict[str, Switch]:
    """Return the switches that are on, Just roll among them, by name."""
    every = {"just_roll": JUST_ROLL} | SWITCHES
    return {name: switch for name, switch in every.items() if getattr(rules, name)}
