"""The rules that card text can set aside. Each function gives those that stand in the way."""

from collections.abc import Iterable, Iterator

from companion.language import Phrase, Words, nphrase, phrase
from companion.rules.core import SEATS, IllegalMove
from companion.rules.official import actions, attacks, energy, moves, setup
from companion.rules.official.cards import UNKNOWN_PARENT, Card
from companion.rules.official.editions import Slot
from companion.rules.official.names import is_ex, is_parent, name_key
from companion.rules.official.pokemon import Condition, Pokemon
from companion.rules.official.state import State

_NOT_IN_THESE_RULES = {
    "supporter": phrase("These rules have no Supporter cards."),
    "stadium": phrase("These rules have no Stadium cards."),
}
_ONE_A_TURN = {
    "supporter": phrase("You can only play one Supporter each turn."),
    "stadium": phrase("You can only play one Stadium each turn."),
}
_ONE_A_GAME: dict[moves.OnceAGame, Phrase] = {
    "gx": phrase("You can only use one GX attack in a game."),
    "vstar": phrase("You can only use one VSTAR Power in a game."),
}
_CANNOT_ATTACK: dict[Condition, Phrase] = {
    "asleep": phrase("A Pokémon that is Asleep cannot attack."),
    "paralyzed": phrase("A Pokémon that is Paralyzed cannot attack."),
}
_CANNOT_RETREAT: dict[Condition, Phrase] = {
    "asleep": phrase("A Pokémon that is Asleep cannot retreat."),
    "paralyzed": phrase("A Pokémon that is Paralyzed cannot retreat."),
}


class Limit(IllegalMove):
    """A refusal that the same move with `overrule` passes. It holds each limit that was met."""

    def __str__(self) -> str:
        return " ".join(map(str, self.args))


def broken_by(state: State, move: moves.AnyMove) -> tuple[Phrase, ...]:
    """For a move that is otherwise sound."""
    if isinstance(move, moves.TurnMove):
        return tuple(_in_turn(state, move))
    match move:
        case moves.Mulligan():
            return tuple(_on_mulligan(state, move))
        case moves.Place():
            return tuple(_on_placing(state, move))
        case moves.Replace() if state.phase == "setup":
            return tuple(_on_being_basic(move.card))
        case moves.SetCondition(on=True):
            return tuple(_on_conditions(state, [move.condition]))
    return ()


def on_attaching(state: State) -> Iterator[Phrase]:
    if state.used.energy:
        yield phrase("You can only attach one Energy each turn.")


def on_trainer(state: State, kind: moves.TrainerKind, name: str = "") -> Iterator[Phrase]:
    if kind == "item":
        return
    if not state.edition.has_supporters_and_stadiums:
        yield _NOT_IN_THESE_RULES[kind]
    elif kind in state.used.trainers:
        yield _ONE_A_TURN[kind]
    if kind == "supporter" and _is_limited_turn(state):
        yield phrase("The player who starts cannot play a Supporter in their first turn.")
    is_same = name and name_key(name) == name_key(state.stadium or "")
    if kind == "stadium" and state.edition.stadium_must_differ and is_same:
        yield phrase("A Stadium with that name is in play already.")


def on_tool(state: State, slot: Slot) -> Iterator[Phrase]:
    if not state.edition.has_tools:
        yield phrase("Tools are only counted by today’s rules.")
    elif state.pokemon(state.turn, slot).tools:
        yield phrase("A Pokémon can only hold one Tool.")


def on_using_again(state: State, move: moves.Attack | moves.Power) -> Iterator[Phrase]:
    used = attacks.once_used_by(state, move)
    if used and used in state.sides[state.turn].spent:
        yield _ONE_A_GAME[used]


def on_evolving(state: State, slot: Slot) -> Iterator[Phrase]:
    if state.turn_number <= len(SEATS):
        yield phrase("Nobody can evolve a Pokémon on their first turn.")
    elif state.pokemon(state.turn, slot).played_on == state.turn_number:
        yield phrase("A Pokémon cannot evolve in the turn when it was played or evolved.")


def on_rare_candy(was: Card, card: Card) -> Iterator[Phrase]:
    """A card does not name the Basic of its line, so the screen has to check that."""
    if was.is_evolution or card.stage not in ("stage2", None):
        yield phrase("Only a Stage 2 can skip a stage, and only onto a Basic Pokémon.")


def on_attacking(state: State, slot: Slot) -> Iterator[Phrase]:
    if _is_limited_turn(state):
        yield phrase("The player who starts cannot attack in their first turn.")
    yield from _on_moving(state.pokemon(state.turn, slot), _CANNOT_ATTACK)


def on_retreating(state: State, move: moves.Retreat) -> Iterator[Phrase]:
    pokemon = state.pokemon(state.turn, state.active(state.turn, move.active))
    yield from _on_moving(pokemon, _CANNOT_RETREAT)
    most = state.edition.retreats_per_turn
    if most is not None and state.used.retreats >= most:
        yield phrase("You have used your retreat for this turn.")
    if pokemon.failed_retreat_on == state.turn_number:
        yield phrase("A Confused Pokémon only gets one try at retreating each turn.")
    if state.settings.track_energy:
        cost, paid = pokemon.card.retreat, actions.retreat_payment(state, move)
        if len(energy.units(paid)) < cost:
            yield nphrase(
                "This Pokémon must discard {count} Energy to retreat.",
                "This Pokémon must discard {count} Energy to retreat.",
                count=cost,
            )
        elif len(energy.payment(cost, paid)) < len(paid):
            yield phrase("That is too much Energy: this retreat only costs {cost}.", cost=cost)


def _in_turn(state: State, move: moves.TurnMove) -> Iterator[Phrase]:
    match move:
        case moves.Attach():
            yield from on_attaching(state)
        case moves.Trainer():
            yield from on_trainer(state, move.kind, move.name)
        case moves.Tool():
            yield from on_tool(state, move.slot)
        case moves.Power():
            yield from on_using_again(state, move)
        case moves.Evolve():
            yield from on_evolving(state, move.slot)
            was = state.pokemon(state.turn, move.slot).card
            if move.rare_candy:
                yield from on_rare_candy(was, move.card)
            else:
                yield from _on_lineage(state, was, move.card)
        case moves.Retreat():
            yield from on_retreating(state, move)
        case moves.Attack():
            yield from on_attacking(state, state.active(state.turn, move.attacker))
            yield from on_using_again(state, move)
            yield from _on_conditions(state, move.inflicts + move.self_inflicts)


def _is_limited_turn(state: State) -> bool:
    return state.edition.first_turn_is_limited and state.turn_number == 1


def _on_mulligan(state: State, move: moves.Mulligan) -> Iterator[Phrase]:
    most = setup.most_draws(state, move.player)
    if move.draws is not None and move.draws > most:
        yield phrase(
            "After a mulligan the other player draws no more than {most} extra.", most=most
        )


def _on_placing(state: State, move: moves.Place) -> Iterator[Phrase]:
    if state.phase != "setup" and move.player != state.turn:
        yield phrase("You can only put down a Pokémon in your own turn.")
    yield from _on_being_basic(move.card)


def _on_being_basic(card: Card) -> Iterator[Phrase]:
    if card.is_evolution:
        yield phrase(
            "Only a Basic Pokémon can be put down by itself. An Evolution goes on top of one."
        )


def _on_lineage(state: State, was: Card, card: Card) -> Iterator[Phrase]:
    if card.evolves_from:
        if not was.name or is_parent(was.name, card.evolves_from, state.edition):
            return
        if card.evolves_from == UNKNOWN_PARENT:
            yield phrase(
                "The app does not know what that card evolves from. Does it say {card}?",
                card=was.shown_name,
            )
        else:
            yield phrase(
                "That card evolves from {parent}, not from {card}.",
                parent=card.shown_parent,
                card=was.shown_name,
            )
    elif was.evolves_into and card.name:
        if not was.grows_into(card, state.edition):
            yield phrase(
                "{card} only evolves into {cards}.",
                card=was.shown_name,
                cards=_one_of(*(was.printed_kin or was.evolves_into)),
            )
    elif card.stage and not card.is_evolution and was.stage != "baby":
        yield phrase("A Basic Pokémon goes on the Bench, not on top of another Pokémon.")
    elif state.edition.has_ex and is_ex(was.name) and not _could_be_its_mega(state, card):
        yield phrase("A Pokémon-ex does not evolve like the Pokémon without ex in its name.")


def _one_of(first: str, *others: str) -> Words:
    return phrase("{one} or {other}", one=first, other=_one_of(*others)) if others else first


def _could_be_its_mega(state: State, card: Card) -> bool:
    """Today a Pokémon-EX does evolve, into one that is an EX as well."""
    return state.edition.has_rule_boxes and is_ex(card.name)


def _on_moving(pokemon: Pokemon, stopped_by: dict[Condition, Phrase]) -> Iterator[Phrase]:
    return (limit for condition, limit in stopped_by.items() if condition in pokemon.conditions)


def _on_conditions(state: State, conditions: Iterable[Condition]) -> Iterator[Phrase]:
    if "burned" in conditions and not state.edition.has_burn:
        yield phrase("In these rules a Pokémon cannot be Burned.")
