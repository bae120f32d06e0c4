"""Changes to the cards in play, the same whether a rule or a player's hand makes them."""

from collections.abc import Iterable
from typing import Literal

from companion.language import phrase
from companion.rules.core import IllegalMove
from companion.rules.official import energy, events
from companion.rules.official.damage import Working
from companion.rules.official.editions import ACTIVE_SLOTS, DECK_SIZE, ActiveSlot, BenchSlot, Slot
from companion.rules.official.energy import Energy
from companion.rules.official.pokemon import CONDITIONS, TURNING, Cause, Condition
from companion.rules.official.state import State


def hurt(state: State, player: int, slot: Slot, working: Working, cause: Cause) -> State:
    before = state.pokemon(player, slot)
    state = state.with_pokemon(player, slot, damage=before.damage + working.total)
    hp_left = state.pokemon(player, slot).hp_left
    if before.hp_left and not hp_left:
        state = state.with_pokemon(player, slot, felled_by=cause)
    return state.tell(events.Damaged(state.spot(player, slot), working, cause, hp_left))


def heal(state: State, player: int, slot: Slot, amount: int) -> State:
    pokemon = state.pokemon(player, slot)
    healed = min(amount, pokemon.damage)
    state = state.with_pokemon(player, slot, damage=pokemon.damage - healed)
    if state.pokemon(player, slot).hp_left:
        state = state.with_pokemon(player, slot, felled_by=None)
    return state.tell(events.Healed(state.spot(player, slot), healed))


def check_room(state: State, player: int, slot: Slot) -> None:
    """Refuse one more card on a Pokémon that is a whole deck already."""
    pokemon = state.pokemon(player, slot)
    if 1 + len(pokemon.beneath) + len(pokemon.energy) + len(pokemon.tools) >= DECK_SIZE:
        raise IllegalMove(phrase("A deck only has {size} cards.", size=DECK_SIZE))


def attach(state: State, player: int, slot: Slot, card: Energy, *, by_hand: bool) -> State:
    check_room(state, player, slot)
    state = state.with_pokemon(player, slot, energy=(*state.pokemon(player, slot).energy, card))
    return state.tell(events.Attached(state.spot(player, slot), card, by_hand))


def discard_energy(
    state: State,
    player: int,
    slot: Slot,
    cards: tuple[Energy, ...],
    reason: Literal["retreat", "attack", "by_hand"],
) -> State:
    if not cards:
        return state
    left = energy.without(state.pokemon(player, slot).energy, cards)
    state = state.with_pokemon(player, slot, energy=left)
    return state.tell(events.EnergyDiscarded(state.spot(player, slot), cards, reason))


def switch(
    state: State, player: int, active: ActiveSlot, bench: BenchSlot, *, retreat: bool
) -> State:
    going, coming = state.pokemon(player, active), state.pokemon(player, bench)
    state = state.with_place(player, active, coming).with_place(player, bench, going)
    state = state.with_pokemon(player, bench, failed_retreat_on=None)
    switched = events.Switched(state.spot(player, bench), state.spot(player, active), retreat)
    return cure(state.tell(switched), player, bench, "benched")


def remove(state: State, player: int, slot: Slot) -> State:
    if slot in ACTIVE_SLOTS and state.phase != "setup":
        state = state.with_side(player, vacated=(*state.sides[player].vacated, slot))
    return state.with_place(player, slot, None)


def inflict(state: State, player: int, slot: Slot, condition: Condition, poison: int) -> State:
    if slot not in ACTIVE_SLOTS:
        raise IllegalMove(phrase("Only an Active Pokémon can have a condition."))
    if condition in TURNING:
        state = cure(state, player, slot, "replaced", TURNING - {condition})
    if condition == "poisoned":
        state = state.with_pokemon(player, slot, poison=poison)
    if condition == "paralyzed":
        state = state.with_pokemon(player, slot, paralyzed_on=state.turn_number)
    conditions = state.pokemon(player, slot).conditions | {condition}
    strength = poison if condition == "poisoned" else 0
    return state.with_pokemon(player, slot, conditions=conditions).tell(
        events.ConditionBegan(state.spot(player, slot), condition, strength)
    )


def cure(
    state: State, player: int, slot: Slot, how: events.Cure, which: Iterable[Condition] = CONDITIONS
) -> State:
    pokemon = state.pokemon(player, slot)
    left = pokemon.conditions.difference(which)
    for condition in sorted(pokemon.conditions - left):
        state = state.tell(events.ConditionEnded(state.spot(player, slot), condition, how))
    return state.with_pokemon(
        player,
        slot,
        conditions=left,
        poison=pokemon.poison if "poisoned" in left else 0,
        paralyzed_on=pokemon.paralyzed_on if "paralyzed" in left else None,
    )
