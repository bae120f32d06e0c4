"""What the table says about the last move: a headline, its reason, and the roll to act out."""

from typing import NamedTuple

from companion.d20 import instructions
from companion.d20.instructions import Instructions
from companion.d20.wording import HITS, KINDS, as_judged, card_name, name, owned, undo_hint, working
from companion.rules.core import other
from companion.rules.d20 import moves
from companion.rules.d20.bands import Hit, Kind
from companion.rules.d20.events import Struck
from companion.rules.d20.state import State
from companion.rules.history import History, Step
from companion.web.words import counted

_KNOCKED_OUT = "Knocked out!"
_NEW_KINDS: dict[Kind, str] = {
    "two": "This card has two or more attacks.",
    "one": "This card has one attack, and is not mighty.",
    "mighty": "This card has one attack, and is mighty.",
    "none": "This card has no attack.",
}


class ShownRoll(NamedTuple):
    """A roll, as its roller sees it."""

    player: int
    value: int
    kind: Kind | None
    hit: Hit | None
    shout: str
    working: str = ""
    is_settled: bool = False


class Narration(NamedTuple):
    """What the table shows, says and plays after a move."""

    headline: str
    reason: str = ""
    cue: str = ""
    roll: ShownRoll | None = None
    instructions: Instructions | None = None


def narrate(history: History) -> Narration:
    """Tell of the last move or Undo, or of the start if there is none."""
    state: State = history.state
    if undone := history.just_undone:
        reason = f"Took back {undo_hint(undone)}."
        return Narration(
            "One step back!", reason, "undo", _open_roll(state), instructions.after_undoing(undone)
        )
    if (step := history.last_step) is None:
        return Narration(
            f"{name(state, state.turn)} starts", instructions=instructions.at_the_start(state)
        )
    if roll := _open_roll(state):
        return Narration(roll.shout, "", "ask", roll, instructions.after(step))
    told = _struck(step.events[0], step) if step.events else _moved(step)
    return told._replace(instructions=instructions.after(step))


def _open_roll(state: State) -> ShownRoll | None:
    if state.open_roll is None:
        return None
    hit = state.open_hit
    shout = HITS[hit][1] if hit else f"You rolled {state.open_roll}"
    return ShownRoll(state.turn, state.open_roll, state.attacker.active.kind, hit, shout)


def _struck(struck: Struck, step: Step) -> Narration:
    defender, adds_up = other(struck.player), step.before.settings.damage_adds_up
    target, shout = owned(as_judged(step), defender), HITS[struck.hit][1]
    if struck.effect == "nothing":
        headline, reason, cue = shout, f"{target} is safe.", "miss"
    elif struck.effect == "tapped":
        left = step.after.sides[defender].hp_left
        reason = f"{target} has {left} HP left." if adds_up else f"{target} is hurt."
        headline, cue = shout, "tapped"
    elif struck.effect == "shielded":
        headline = shout = "A shield breaks!"
        reason, cue = f"{target} is saved.", "shielded"
    elif struck.hit == "killshot":
        headline, reason, cue = _KNOCKED_OUT, "A 20 beats any card.", "killshot"
    else:
        headline = shout = _KNOCKED_OUT
        later_hit = "That took the last HP." if adds_up else "That was the second hit."
        reason = later_hit if struck.target_was_tapped else "One hit was enough."
        cue = "knocked_out"
    roll = ShownRoll(
        struck.player, struck.roll, struck.kind, struck.hit, shout, working(struck), True
    )
    return Narration(headline, reason, cue, roll)


def _moved(step: Step) -> Narration:
    before, after = step.before, step.after
    mover = name(before, before.turn)
    match step.move:
        case moves.LimitRetreats(each=each):
            left = f"{counted(each, 'more retreat')} each" if each else "No more retreats"
            return Narration(f"{left}!", "Stand and fight.", "slide")
        case moves.Retreat() if after.is_dragging:
            return Narration(f"{mover} retreats", "A retreat limit would speed this up.", "slide")
        case moves.Retreat():
            return Narration(f"{mover} retreats", "A card gets better under the pile.", "slide")
        case moves.Swap():
            return Narration(f"{mover} takes a new card", cue="slide")
        case moves.KnockOut(player=player):
            return Narration(_KNOCKED_OUT, f"{owned(before, player)} is out.", "knocked_out")
        case moves.Identify(player=player) | moves.Pick(player=player):
            card = card_name(after, player, "")
            was, now = before.sides[player].active.kind, after.sides[player].active.kind
            reason = _NEW_KINDS[now] if was and now and now != was else ""
            return Narration(f"Go, {card}!" if card else "A mystery card!", reason, "slide")
        case moves.SetKind(player=player, kind=kind) if not before.sides[player].active.kind:
            return Narration(f"{KINDS[kind][0]}!", cue="slide")
    return Narration("Table fixed", cue="slide")
