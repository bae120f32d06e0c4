"""The D20 game's names for things and for its house rules, and its moves as lines of a log."""

from typing import NamedTuple, assert_never, cast

from msgspec.structs import replace

from companion.rules.core import other, with_one
from companion.rules.d20 import moves
from companion.rules.d20.bands import Hit, Kind
from companion.rules.d20.events import Struck
from companion.rules.d20.house_rules import HouseRules
from companion.rules.d20.state import State
from companion.rules.history import Step
from companion.web.words import counted

KINDS: dict[Kind, tuple[str, str]] = {  # a name, and a hint
    "two": ("Two or more attacks", ""),
    "one": ("One attack", "Basic or Stage 1"),
    "mighty": ("One attack, mighty", "Stage 2, Legendary, EX…"),
    "none": ("No attack", ""),
}
HITS: dict[Hit, tuple[str, str]] = {  # on the band strip, and as a headline
    "miss": ("Miss", "Miss!"),
    "small": ("Small", "Small hit!"),
    "big": ("Big", "Big hit!"),
    "lands": ("Hit", "Hit!"),
    "killshot": ("Killshot", "Killshot!"),
}
_FATES = {
    "tapped": "was hurt",
    "shielded": "was saved by a shield",
    "knocked_out": "was knocked out",
}
_TAKEN_BACK = {
    moves.Roll: "Took back the roll.",
    moves.Answer: "Took back the answer.",
    moves.Retreat: "Took back the retreat.",
    moves.Swap: "Took back the swap.",
    moves.Identify: "Took back the card’s name.",
    moves.Pick: "Took back the card’s name.",
    moves.SetNumber: "Took back the number.",
    moves.Finish: "The game goes on.",
    moves.LimitRetreats: "Took back the limit.",
    moves.SetTapped: "The card lies as before.",
    moves.SetKind: "Took back the card’s attacks.",
    moves.KnockOut: "The card is back.",
    moves.Pass: "The turn goes back.",
}


class Switch(NamedTuple):
    """A house rule that is on or off, as pages show it."""

    label: str
    picture: str  # in templates/d20/rule_pictures.html, or the id of a drawing in art.svg
    sentence: str  # for a child


SWITCHES = {  # by their names in HouseRules
    "damage_adds_up": Switch(
        "Damage adds up",
        "hp-bar",
        "Every hit takes HP away. A card with no HP left is knocked out.",
    ),
    "weakness": Switch(
        "Weakness",
        "weakness",
        "An attack counts double on a card that is weak to your card’s sign.",
    ),
}
JUST_ROLL = Switch("Just roll", "die", "Just roll! Two hits knock a card out, and so does a 20.")


def name(state: State, player: int) -> str:
    """Return a player's name."""
    return state.settings.players[player].name


def card_name(state: State, player: int, unknown: str = "card") -> str:
    """Return the name of a player's card in play, or `unknown` if it has none."""
    card = state.sides[player].active.card
    return card.name if card and card.name else unknown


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
    return f"{attack} against {struck.target_hp} HP"


def taken_back(step: Step) -> str:
    """Say what an Undo did."""
    return _TAKEN_BACK[type(step.move)]


def tell(step: Step) -> str:
    """Word a move and its outcome as a line of the log."""
    lines = [_deed(cast(moves.AnyMove, step.move), step.before)]
    lines += (_outcome(struck, as_judged(step)) for struck in step.events)
    return " ".join(lines)


def owned(state: State, player: int) -> str:
    """Word a player's card in play, such as "Mia’s Pikachu"."""
    return f"{name(state, player)}’s {card_name(state, player)}"


def switched_on(rules: HouseRules) -> dict[str, Switch]:
    """Return the switches that are on, Just roll among them, by name."""
    every = {"just_roll": JUST_ROLL} | SWITCHES
    return {name: switch for name, switch in every.items() if getattr(rules, name)}


def _deed(move: moves.AnyMove, before: State) -> str:
    who = name(before, before.turn)
    match move:
        case moves.Roll():
            return f"{who} rolled {move.value}."
        case moves.Answer():
            return _answered(move, before)
        case moves.Retreat():
            return f"{owned(before, before.turn)} retreated under the pile."
        case moves.Swap():
            return f"{owned(before, before.turn)} went under the pile, in a swap."
        case moves.SetNumber():
            printed = f"{move.value} HP" if move.of == "hp" else f"an attack of {move.value}"
            return f"{owned(before, move.player)} has {printed}."
        case moves.Identify() | moves.Pick():
            return f"{name(before, move.player)}’s card is {_revealed(move, before)}."
        case moves.LimitRetreats():
            return f"From here on, each player has at most {counted(move.each, 'retreat')}."
        case moves.Finish():
            return "The game was finished early."
        case _:
            return _correction(move, before)


def _answered(move: moves.Answer, before: State) -> str:
    who, target = name(before, before.turn), owned(before, other(before.turn))
    if move.kind:
        return f"{who}’s card: {KINDS[move.kind][0].lower()}."
    if move.weak is not None:
        return f"{target} {'is' if move.weak else 'is not'} weak to {owned(before, before.turn)}."
    return f"{who}’s attack {'is big enough' if move.enough else 'is smaller than the HP'}."


def _revealed(move: moves.Identify | moves.Pick, before: State) -> str:
    if isinstance(move, moves.Identify):
        return move.card.name or f"one with {move.card.hp} HP"
    deck = before.settings.players[move.player].deck
    return "left unnamed" if move.index is None else deck[move.index].name


def _correction(move: moves.Correction, before: State) -> str:
    match move:
        case moves.SetTapped():
            way = "sideways" if move.tapped else "upright"
            return f"{owned(before, move.player)} was turned {way}."
        case moves.SetKind():
            return f"{owned(before, move.player)} counts as: {KINDS[move.kind][0].lower()}."
        case moves.KnockOut():
            return f"{owned(before, move.player)} went to the graveyard."
        case moves.Pass():
            return f"The turn passed to {name(before, other(before.turn))}."
        case _:
            assert_never(move)


def _outcome(struck: Struck, before: State) -> str:
    parts = [HITS[struck.hit][1]]
    if sum_ := working(struck):
        parts.append(f"{sum_}.")
    if struck.effect != "nothing":
        parts.append(f"{owned(before, other(struck.player))} {_FATES[struck.effect]}.")
    return " ".join(parts)
