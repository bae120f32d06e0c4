"""What a screen asks about a game. Every answer comes from the code that referees the moves."""

from msgspec import Struct

from companion.rules.core import IllegalMove
from companion.rules.official import attacks, energy, engine, knockouts, limits, moves
from companion.rules.official.attacks import Hit
from companion.rules.official.cards import CardAttack
from companion.rules.official.editions import ActiveSlot, BenchSlot, Slot
from companion.rules.official.state import State
from companion.rules.official.waits import Choice, Coin, Promotion
from companion.rules.types import Type


class Allowed(Struct, frozen=True):
    """What the player whose turn it is can still do without overruling."""

    end_turn: bool = False  # and with it Items, Powers and extra draws, which have no limit
    attach: bool = False
    supporter: bool = False
    stadium: bool = False
    bench: tuple[BenchSlot, ...] = ()  # the free places
    evolve: tuple[Slot, ...] = ()
    retreat: tuple[ActiveSlot, ...] = ()
    attack: tuple[ActiveSlot, ...] = ()


def waiting(state: State) -> Coin | Choice | Promotion | None:
    """What must happen before play goes on."""
    if state.over:
        return None
    if state.phase == "choice":
        return Choice(state.turn)
    return engine.awaited_coin(state) or knockouts.owed_promotion(state)


def to_move(state: State) -> int | None:
    """Whose move it is. None in the set-up, which both do at once, and after the end."""
    if state.over or state.phase == "setup":
        return None
    return wait.player if (wait := waiting(state)) else state.turn


def second_active(state: State, player: int) -> Promotion | None:
    """The promotion to prompt for in 2-on-2. The game does not wait for it."""
    return knockouts.possible_promotion(state, player) if _in_turn(state) else None


def allowed(state: State) -> Allowed:
    if not _in_turn(state):
        return Allowed()
    side = state.sides[state.turn]
    ways_back = [moves.Retreat(to, slot) for to in side.benched[:1] for slot in side.actives]
    return Allowed(
        end_turn=True,
        attach=not any(limits.on_attaching(state)),
        supporter=not any(limits.on_trainer(state, "supporter")),
        stadium=not any(limits.on_trainer(state, "stadium")),
        bench=tuple(slot for slot in state.edition.bench_slots if not side.at(slot)),
        evolve=tuple(slot for slot in side.in_play if not any(limits.on_evolving(state, slot))),
        retreat=tuple(
            move.active
            for move in ways_back
            if move.active and not any(limits.on_retreating(state, move))
        ),
        attack=tuple(slot for slot in side.actives if not any(limits.on_attacking(state, slot))),
    )


def refusal(state: State, move: moves.AnyMove) -> IllegalMove | None:
    """What playing a move would raise: a `Limit` where it can be overruled."""
    try:
        engine.play(state, move)
    except IllegalMove as error:
        return error
    return None


def preview(state: State, move: moves.Attack) -> tuple[Hit, ...]:
    """The damage that an attack would do. Raises `IllegalMove` if it names an empty place."""
    return attacks.hits(state, move)


def shortfall(state: State, slot: Slot, attack: CardAttack) -> tuple[Type, ...]:
    """The Energy that a Pokémon of the player whose turn it is lacks for an attack."""
    if not state.settings.track_energy:
        return ()
    return energy.missing(attack.cost, state.pokemon(state.turn, slot).energy)


def _in_turn(state: State) -> bool:
    return engine.why_not_now(state, moves.EndTurn()) is None
