"""What the table wants next, and from whom."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from companion.d20 import sayings
from companion.db.things import Help
from companion.games.replay import Game
from companion.games.voice import vary
from companion.language import Phrase, Words, phrase
from companion.rules.core import other
from companion.rules.d20 import engine, naming
from companion.rules.d20.cards import UNKNOWN_DAMAGE, Card, Printed
from companion.rules.d20.moves import Kept
from companion.rules.d20.state import State
from companion.web.words import type_name

# "late_kind" follows a roll that came first, as stored games and programs may have it.
Wanted = Literal["roll", "kind", "pick", "late_kind", "enough", "number", "weak", "robot"]
Change = Literal["swap", "retreat", ""]

_LINES: dict[Wanted, Phrase] = {  # a roll needs no words
    "kind": phrase("How many attacks?"),
    "late_kind": phrase("How many attacks?"),
    "pick": phrase("Which card is yours?"),
    "enough": phrase("Is the attack as big as the HP?"),
    "number": phrase("Tap this number."),
}
_WEAK_LINES = (  # by how many of the attacker's types are known
    phrase("Are the two signs the same?"),
    phrase("Does its Weakness show {sign}?"),
    phrase("Does its Weakness show {sign} or {other_sign}?"),
)

# The chips for the numbers that cards print. The usual ones are at the table, and all in a sheet.
_TENS = range(0, 410, 10)
USUAL_NUMBERS: dict[Printed, range] = {"small": _TENS[:11], "big": _TENS[:11], "hp": _TENS[3:14]}
ALL_NUMBERS: dict[Printed, range] = {"small": _TENS, "big": _TENS, "hp": _TENS[1:]}


class Offer(NamedTuple):
    """A card of a saved deck that may be the one in play."""

    place: int
    card: Card
    keep: tuple[Kept, ...]


class Look(NamedTuple):
    """Where to look on a real card. The table draws a ring there, on the card in play."""

    at: Printed | Literal["sign", "weakness"]
    known: int | str | None = None  # the number or the type, if the app knows it


class Prompt(NamedTuple):
    """What the table asks of one player. That is never the robot, even on its turn."""

    player: int
    wanted: Wanted
    line: str
    spoken: str
    change: Change
    looks: tuple[tuple[Look, ...], ...]  # by seat
    is_last_round: bool


def prompt(game: Game) -> Prompt:
    """Return what the table asks next, and of whom."""
    state: State = game.state
    asked = state.turn if state.picker is None else state.picker
    is_robots_turn = state.turn == game.robot_seat
    if is_robots_turn:
        asked = other(state.turn)
    what = wanted(state, wants_sums=game.people[asked].help == Help.FIND_NUMBERS)
    if is_robots_turn and not state.question:
        what = "robot"
    offer = "" if is_robots_turn else change(state)

    doubling = _doubling(game) if what == "enough" else ()
    said = [
        _last_round(game),
        vary(game, doubling, game.version, sign=_sign_name(state)) if doubling else "",
        _ask(game, what, asked),
    ]
    if offer == "swap":
        said.append(vary(game, sayings.OR_SWAP, state.defender.retreats))
    spoken = " ".join(filter(None, said))
    is_last_round = game.turns_left is not None
    looks = _looks(state, what, may_double=bool(doubling))
    return Prompt(asked, what, _line(state, what), spoken, offer, looks, is_last_round)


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


def _line(state: State, what: Wanted) -> str:
    if what != "weak":
        return str(_LINES.get(what, ""))
    names = map(type_name, state.attacker.active.types)
    signs = dict(zip(("sign", "other_sign"), names, strict=False))
    return _WEAK_LINES[len(signs)].format(**signs)


def _ask(game: Game, what: Wanted, asked: int) -> str:
    state: State = game.state
    side, attack = state.sides[asked], state.open_attack
    # Each count rises by about one whenever its question comes up, so the wordings take turns.
    times = state.turns_played // 2
    if what in ("kind", "pick"):
        times = len(side.graveyard) + side.retreats
    elif state.question:
        times = len(state.defender.graveyard) + state.defender.retreats
    wordings = _wordings(state, what, is_about_own_card=asked != state.turn)
    who = game.players[asked].name
    return vary(
        game,
        wordings,
        times + 2 * asked,
        who=who,
        attack=attack and attack.points,
        sign=_sign_name(state),
    )


def _wordings(state: State, what: Wanted, *, is_about_own_card: bool) -> sayings.Wordings:
    hit = state.open_hit or "lands"
    match what:
        case "roll":
            return sayings.ROLL_NOW
        case "robot":
            return sayings.ROBOT_ROLLS_NOW
        case "kind" | "late_kind":
            return sayings.WHICH_KIND
        case "pick":
            return sayings.WHICH_CARD
        case "enough":
            return sayings.IS_THE_ROBOT_ENOUGH if is_about_own_card else sayings.IS_IT_ENOUGH[hit]
        case "weak":
            return sayings.ARE_YOU_WEAK if is_about_own_card else sayings.IS_IT_WEAK
        case "number" if state.open_attack:
            return sayings.TAP_YOUR_HP if is_about_own_card else sayings.TAP_THE_HP
        case "number":
            return sayings.TAP_THE_ATTACK[hit]


def _last_round(game: Game) -> str:
    if game.turns_left == 2:
        return vary(game, sayings.LAST_ROUND)
    who = game.players[game.state.turn].name
    return vary(game, sayings.LAST_TURN, who=who) if game.turns_left == 1 else ""


def _doubling(game: Game) -> sayings.Wordings:
    """What to say where the players must allow for Weakness themselves, and else nothing."""
    state: State = game.state
    is_weak = state.settings.weakness and state.defender.active.is_weak_to(state.attacker.active)
    if is_weak is not None:
        return sayings.DOUBLED if is_weak else ()
    is_robot = state.turn == game.robot_seat
    return sayings.LOOK_FOR_ROBOTS_SIGN if is_robot else sayings.LOOK_FOR_WEAKNESS


def _sign(state: State) -> str | None:
    """The attacker's type, if it has one that the app knows."""
    types = state.attacker.active.types
    return types[0] if len(types) == 1 else None


def _sign_name(state: State) -> Words:
    return type_name(_sign(state) or "")


def _looks(state: State, what: Wanted, *, may_double: bool) -> tuple[tuple[Look, ...], ...]:
    own: list[Look] = []
    theirs: list[Look] = []
    attack = state.open_attack
    if what == "enough" or (what == "number" and not attack):
        at: Printed = "small" if state.open_hit == "small" else "big"
        own.append(Look(at, attack.points if attack else None))
    if what == "enough" or (what == "number" and attack):
        theirs.append(Look("hp", state.defender.active.hit_points))
    if what == "weak" or may_double:
        own.append(Look("sign", _sign(state)))
        theirs.append(Look("weakness"))
    return (tuple(own), tuple(theirs)) if state.turn == 0 else (tuple(theirs), tuple(own))
