"""What the table tells of the last tap: a short line, what the voice says, and the roll."""

from collections.abc import Iterator
from typing import NamedTuple

from companion.d20 import instructions, sayings
from companion.d20.instructions import Instructions
from companion.d20.wording import HITS, card_name, name, taken_back, working
from companion.games.replay import Game
from companion.games.voice import vary
from companion.language import _, phrase
from companion.rules.core import other
from companion.rules.d20 import moments, moves
from companion.rules.d20.bands import Hit, RollsAs
from companion.rules.d20.events import Struck
from companion.rules.d20.house_rules import worth
from companion.rules.d20.state import State
from companion.rules.history import Step

_RUN_OF_MISSES = 3
_SHOUTS = {"shielded": phrase("A shield breaks!"), "knocked_out": phrase("Knocked out!")}


class ShownRoll(NamedTuple):
    """A roll, as the table shows it and acts it out."""

    player: int
    value: int
    kind: RollsAs | None
    hit: Hit | None
    shout: str
    working: str = ""
    is_settled: bool = False
    comparison: str = ""  # the working in signs, such as "30 < 60"


class Narration(NamedTuple):
    """What the table shows, says and plays after a tap."""

    headline: str
    said: tuple[str, ...]
    cue: str = ""
    roll: ShownRoll | None = None
    instructions: Instructions = (None, None)
    noticed: tuple[str, ...] = ()  # said after the instructions
    is_thrown: bool = False  # by the app, just now


def narrate(game: Game) -> Narration:
    """Tell of the last tap or Undo, or of the start if there is none."""
    history = game.history
    if undone := history.just_undone:
        return Narration(
            taken_back(undone),
            (vary(game, sayings.UNDONE, game.version),),
            "undo",
            _open_roll(game.state),
            instructions.between(game, undone.after, is_undo=True),
        )
    if not (tap := history.last_tap):
        starts = vary(game, sayings.STARTS, who=name(game.state, game.state.turn))
        return Narration(starts, (starts,), instructions=instructions.at_the_start(game))
    rolled = next((step.move for step in tap if isinstance(step.move, moves.Roll)), None)
    struck = next((event for step in tap for event in step.events), None)
    if struck:
        told = _struck(game, struck, is_fresh=bool(rolled))
    elif roll := _open_roll(game.state):
        called = _call(game, roll) if rolled else vary(game, sayings.NOTED, game.version)
        told = Narration(roll.shout, (called,), "ask", roll)
    else:
        told = _moved(game, tap[0])
    to_do = instructions.between(game, tap[0].before)
    if rolled and isinstance(tap[0].move, moves.Swap):  # it is told first, as it was made first
        own = to_do[tap[0].before.turn]
        swapped = (own.sentence,) if own else _moved(game, tap[0]).said
        told = told._replace(said=(*swapped, *told.said))
    return told._replace(instructions=to_do, is_thrown=bool(rolled and not rolled.real))


def _open_roll(state: State) -> ShownRoll | None:
    if state.open_roll is None:
        return None
    hit = state.open_hit
    shout = str(HITS[hit].shout) if hit else _("You rolled {roll}", roll=state.open_roll)
    return ShownRoll(state.turn, state.open_roll, state.rolls_as, hit, shout)


def _call(game: Game, roll: ShownRoll) -> str:
    """Call out a roll and its band."""
    wordings = sayings.ROLLS[roll.hit] if roll.hit else sayings.ROLLED
    if roll.player == game.robot_seat and roll.hit != "killshot":
        wordings = sayings.ROBOT_MISSES if roll.hit == "miss" else sayings.ROBOT_HITS
    times = game.state.turns_played
    if roll.hit == "killshot":
        times = sum(side.killshots for side in game.state.sides)
    return vary(game, wordings, times, roll=roll.value)


def _struck(game: Game, struck: Struck, *, is_fresh: bool) -> Narration:
    hit = struck.hit
    shout, cue = HITS[hit].shout, {"nothing": "miss"}.get(struck.effect, struck.effect)
    if hit == "killshot":
        cue = "killshot"
    elif struck.effect in _SHOUTS:
        shout = _SHOUTS[struck.effect]
    roll = ShownRoll(
        struck.player,
        struck.roll,
        struck.kind,
        hit,
        str(shout),
        working(struck),
        True,
        _compared(struck),
    )

    called = _call(game, roll) if is_fresh or hit == "miss" else ""
    sum_ = f"{roll.working}." if roll.working else ""
    said = tuple(filter(None, (called, sum_, _outcome(game, struck, is_fresh=is_fresh))))
    misses = moments.misses_in_a_row(game.history, struck.player)
    headline = called if hit == "miss" else roll.shout
    if misses >= _RUN_OF_MISSES:
        is_robot = struck.player == game.robot_seat
        again = sayings.ROBOT_MISSED_AGAIN if is_robot else sayings.MISSED_AGAIN
        headline = vary(game, again, misses)
    return Narration(headline, said, cue, roll, noticed=tuple(_noticed(game, struck, misses)))


def _compared(struck: Struck) -> str:
    if struck.points is None or (hp := struck.target_hp) is None:
        return ""
    damage = worth(struck.points, struck.is_doubled)
    sign = "<" if damage < hp else ">" if damage > hp else "="
    return f"{damage} {sign} {hp}"


def _outcome(game: Game, struck: Struck, *, is_fresh: bool) -> str:
    """Say what a hit did, unless the roll and the instruction say it all."""
    state: State = game.state
    seat = other(struck.player)
    if struck.effect == "shielded":
        return vary(game, sayings.SHIELDED, state.sides[seat].shields)
    if struck.effect == "knocked_out":
        return _knocked_out(game, struck)
    if struck.effect == "nothing":
        return ""
    if state.settings.damage_adds_up:
        return vary(game, sayings.HP_LEFT, state.turns_played, hp=state.sides[seat].hp_left)
    if seat == game.robot_seat:
        return vary(game, sayings.ROBOT_IS_HURT, len(state.sides[seat].graveyard))
    return "" if is_fresh or struck.points else vary(game, sayings.TOO_SMALL, _fallen(state))


def _knocked_out(game: Game, struck: Struck) -> str:
    times = _fallen(game.state)
    if struck.target and struck.target.name:
        return vary(game, sayings.KNOCKED_OUT["named"], times, card=struck.target.name)
    if struck.hit == "killshot":
        return ""
    if not struck.target_was_tapped:
        return vary(game, sayings.KNOCKED_OUT["one_hit"], times)
    adds_up = game.state.settings.damage_adds_up
    return vary(game, sayings.KNOCKED_OUT["last_hp" if adds_up else "second_hit"], times)


def _noticed(game: Game, struck: Struck, misses: int) -> Iterator[str]:
    state: State = game.state
    who, rival = name(state, struck.player), other(struck.player)
    if misses >= _RUN_OF_MISSES:
        is_robot = struck.player == game.robot_seat
        wordings = sayings.ROBOT_RUN_OF_MISSES if is_robot else sayings.RUN_OF_MISSES
        yield vary(game, wordings, state.turns_played // 2, who=who, count=misses)
    if struck.effect != "knocked_out" or state.over:
        return
    if moments.has_just_caught_up(state, struck.player):
        yield vary(game, sayings.COMEBACK, _fallen(state), who=who)
    if state.cards_left == (1, 1):
        yield vary(game, sayings.LAST_CARDS)
    elif state.cards_left[rival] == 1:
        last = sayings.ROBOT_LAST_CARD if rival == game.robot_seat else sayings.LAST_CARD
        yield vary(game, last, who=name(state, rival))


def _moved(game: Game, step: Step) -> Narration:
    before, after = step.before, step.after
    is_robot, cue = before.turn == game.robot_seat, "slide"
    wordings: sayings.Wordings = sayings.FIXED
    card = new_kind = ""
    match step.move:
        case moves.LimitRetreats():
            wordings = sayings.LIMITED
        case moves.Retreat():
            wordings = sayings.ROBOT_RETREATS if is_robot else sayings.RETREATS
        case moves.Swap():
            wordings = sayings.ROBOT_SWAPS if is_robot else sayings.SWAPS
        case moves.KnockOut():
            wordings, cue = sayings.KNOCKED_OUT["by_hand"], "knocked_out"
        case moves.Identify(player=player) | moves.Pick(player=player):
            card = card_name(after, player)
            wordings = sayings.NAMED if card else sayings.UNNAMED
            was, now = before.sides[player].active.kind, after.sides[player].active.kind
            new_kind = str(sayings.NEW_KINDS[now]) if was and now and now != was else ""
        case moves.SetKind(player=player) if not before.sides[player].active.kind:
            wordings = sayings.NOTED
    told = vary(game, wordings, game.version, who=name(before, before.turn), card=card)
    return Narration(new_kind or told, (told, new_kind), cue)


def _fallen(state: State) -> int:
    return sum(len(side.graveyard) for side in state.sides)
