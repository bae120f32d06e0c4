"""What the table says right now: the die, a headline, and what to do with the real cards."""

from dataclasses import dataclass, field

from companion.rules.core import SEATS, other
from companion.rules.d20 import engine, moves
from companion.rules.d20.bands import Hit, Kind
from companion.rules.d20.events import Struck
from companion.rules.d20.state import State
from companion.rules.history import History, Step
from companion.web.d20.wording import HITS, card_name, name, undo_hint, working

_NUMBER_TO_USE = {"small": "your lowest number", "big": "your highest number"}


@dataclass(frozen=True)
class Narration:
    headline: str
    jobs: dict[int, str] = field(default_factory=dict)  # what a player must do, after their name
    news: dict[int, str] = field(default_factory=dict)  # for a player with nothing to do
    roll: int | None = None
    hit: Hit | None = None
    kind: Kind | None = None  # whose bands to show
    working: str = ""
    cue: str = ""
    tapped: int | None = None  # the player whose card has just turned, or just fallen
    fell: int | None = None


def number_to_use(hit: Hit | None) -> str:
    return _NUMBER_TO_USE.get(hit or "", "your attack’s number")


def narrate(history: History) -> Narration:
    state: State = history.state
    if history.just_undone:
        return _undone(history.just_undone)
    if state.question:
        return _question(state)
    if not history.steps:
        jobs = dict.fromkeys(SEATS, "shuffle your pile and turn over the top card.")
        return Narration(f"{name(state, state.turn)} starts", jobs)
    step = history.steps[-1]
    return _struck(step.events[0], step.before) if step.events else _moved(step)


def _question(state: State) -> Narration:
    hit, kind = state.open_hit, state.attacker.active.kind
    return Narration(
        headline=HITS[hit][1] if hit else f"You rolled {state.open_roll}",
        jobs=_look(state),
        roll=state.open_roll,
        hit=hit,
        kind=kind,
        cue="ask",
    )


def _look(state: State) -> dict[int, str]:
    hit = state.open_hit
    return {state.turn: f"use {number_to_use(hit)}." if hit else "look at your card."}


def _swap_offer(state: State) -> dict[int, str]:
    is_next = engine.can_swap(state) and state.picker is None
    return {state.turn: "you may swap, then roll."} if is_next else {}


def _struck(struck: Struck, before: State) -> Narration:
    defender = other(struck.player)
    target = card_name(before, defender, "")
    theirs = target or f"{name(before, defender)}’s card"
    job, news = {
        "nothing": ("you are safe.", "Your attack missed."),
        "tapped": (f"turn {target or 'your card'} sideways.", f"Your attack tapped {theirs}."),
        "knocked_out": (_bury(target), f"You knocked out {theirs}!"),
    }[struck.effect]
    return Narration(
        headline=HITS[struck.hit][1],
        jobs={defender: job},
        news={struck.player: f"You rolled {struck.roll}. {news}"},
        roll=struck.roll,
        hit=struck.hit,
        kind=struck.kind,
        working=working(struck),
        cue=struck.hit if struck.hit in ("miss", "killshot") else struck.effect,
        tapped=defender if struck.effect == "tapped" else None,
        fell=defender if struck.effect == "knocked_out" else None,
    )


def _bury(card: str) -> str:
    return f"put {card or 'it'} in your graveyard and turn over the next."


def _moved(step: Step) -> Narration:
    before, after, move = step.before, step.after, step.move
    mover = name(before, before.turn)
    put_under = "put it under your pile and turn over the next."
    match move:
        case moves.Retreat():
            jobs = {before.turn: put_under} | _swap_offer(after)
            return Narration(f"{mover} retreats", jobs, cue="slide")
        case moves.Swap():
            return Narration(f"{mover} swaps", {before.turn: put_under}, cue="slide")
        case moves.KnockOut(player=player):
            jobs = {player: _bury(card_name(before, player, ""))}
            return Narration("Knocked out!", jobs, cue="knocked_out", fell=player)
        case moves.Identify(player=player) | moves.Pick(player=player):
            card = card_name(after, player, "")
            return Narration(
                f"Go, {card}!" if card else "A mystery card!", _swap_offer(after), cue="slide"
            )
        case moves.SetTapped(player=player, tapped=True):
            return Narration("Table fixed", cue="tapped", tapped=player)
    return Narration("Table fixed", cue="slide")


def _undone(step: Step) -> Narration:
    now: State = step.before
    jobs = {player: job for player in SEATS if (job := _put_back(step, player))}
    return Narration(
        headline=f"Took back {undo_hint(step)}",
        jobs=(_look(now) if now.question else {}) | jobs,
        roll=now.open_roll,
        hit=now.open_hit,
        kind=now.attacker.active.kind,
        cue="undo",
    )


def _put_back(step: Step, player: int) -> str:
    """How a player makes the real cards match again after an undo."""
    now, undone = step.before.sides[player], step.after.sides[player]
    sideways = ", sideways" if now.tapped else ""
    if now.cards_left > undone.cards_left:
        return f"bring your last card back from the graveyard{sideways}."
    if isinstance(step.move, moves.Retreat | moves.Swap) and player == step.before.turn:
        return f"bring your card back from under the pile{sideways}."
    if now.tapped != undone.tapped:
        return f"turn your card {'sideways' if now.tapped else 'upright'} again."
    return ""
