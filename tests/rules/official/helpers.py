"""Cards and tables for the tests of the official rules."""

import pytest
from msgspec.structs import replace

from companion.rules.core import IllegalMove
from companion.rules.official import OFFICIAL, moves
from companion.rules.official.cards import Card
from companion.rules.official.events import Overruled
from companion.rules.official.limits import Limit
from companion.rules.official.settings import Player, Settings

PLAIN = Card(name="Chansey", hp=120)
FRAIL = Card(name="Magikarp", hp=30)
SQUIRTLE = Card(name="Squirtle", hp=40, types=("Water",), retreat=1, stage="basic")
WARTORTLE = Card(name="Wartortle", hp=70, stage="stage1", evolves_from="Squirtle")
BLASTOISE = Card(name="Blastoise", hp=100, stage="stage2", evolves_from="Wartortle")
VULPIX = Card(name="Vulpix", hp=200, types=("Fire",), weakness=("Water",))
KADABRA = Card(name="Kadabra", hp=60, types=("Psychic",), weakness=("Psychic",))
UMBREON = Card(name="Umbreon", hp=70, types=("Darkness",))
STEELIX = Card(name="Steelix", hp=100, types=("Metal",), weakness=("Water",))

PASS, HEADS, TAILS = moves.EndTurn(), moves.Flip(heads=True), moves.Flip(heads=False)


def new_game(edition="2003", **options):
    players = (Player(name="Red"), Player(name="Blue"))
    return OFFICIAL.start(Settings(edition=edition, players=players, **options))


def laid_out(red=(PLAIN, PLAIN), blue=(PLAIN, PLAIN), edition="2003", **options):
    """Each player's cards fill the Active places and then the Bench. None leaves a gap."""
    state = new_game(edition, **options)
    for player, cards in enumerate((red, blue)):
        for slot, card in zip(state.edition.slots, cards, strict=False):
            if card:
                state = play(state, moves.Place(player, slot, card))
    return state


def game(*args, **options):
    return play(laid_out(*args, **options), moves.Start())


def play(state, *played):
    for move in played:
        state, _ = OFFICIAL.play(state, move)
    return state


def told(state, move, kind):
    """The events of one kind that a move brings about."""
    return [event for event in OFFICIAL.play(state, move)[1] if isinstance(event, kind)]


def at(state, player, slot="active1"):
    return state.pokemon(player, slot)


def given(state, player, *conditions, slot="active1"):
    return play(state, *(moves.SetCondition(player, slot, each) for each in conditions))


def charged(state, player, *energy, slot="active1"):
    return play(state, *(moves.AddEnergy(player, slot, each) for each in energy))


def inflicting(*conditions, **fields):
    return moves.Attack(0, inflicts=conditions, **fields)


def assert_limited(state, move, words):
    """The move is refused, and goes through once it is overruled."""
    with pytest.raises(Limit, match=words):
        play(state, move)
    assert told(state, replace(move, overrule=True), Overruled)


def assert_refused(state, move, words):
    """Not even overruling lets the move through."""
    with pytest.raises(IllegalMove, match=words):
        play(state, replace(move, overrule=True))
