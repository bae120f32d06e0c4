"""What holds in every game, tried on seeded random ones."""

import copy
import random

import pytest
from msgspec.structs import replace

from companion.rules import records
from companion.rules.core import SEATS, IllegalMove
from companion.rules.d20 import D20, moves
from companion.rules.d20.bands import BANDS
from companion.rules.d20.cards import Attack, Card
from companion.rules.d20.settings import Player, Settings
from companion.rules.history import History, Undo

MOST_TRIES = 20_000
seeds = pytest.mark.parametrize("seed", range(40))


def any_card(rng):
    attacks = tuple(Attack("", str(rng.randrange(0, 120, 10))) for _ in range(rng.randrange(4)))
    sign = {"type": rng.choice([None, "Fire"]), "weakness": rng.choice([None, (), ("Fire",)])}
    return Card(
        rng.choice("ABCDE"), rng.randrange(30, 130, 10), attacks, rng.random() < 0.2, **sign
    )


def any_move(rng):
    """Often illegal, and sometimes a correction."""
    player = rng.choice(SEATS)
    usual = [
        moves.Roll(rng.randint(0, 21)),
        moves.Answer(kind=rng.choice([*BANDS])),
        moves.Answer(enough=rng.random() < 0.4),
        moves.Answer(weak=rng.random() < 0.4),
        moves.SetNumber(player, rng.choice(["hp", "small", "big"]), rng.randrange(0, 90, 10)),
        rng.choice([moves.Retreat(), moves.Swap()]),
    ]
    rare = [
        moves.Identify(player, any_card(rng)),
        moves.Pick(player, rng.choice([None, *range(-1, 8)])),
        moves.SetTapped(player, rng.random() < 0.5),
        moves.SetKind(player, rng.choice([*BANDS])),
        moves.KnockOut(player),
        moves.Pass(),
        moves.LimitRetreats(rng.randrange(3)),
    ]
    return rng.choice(rare if rng.random() < 0.1 else usual)


def attempts(seed):
    """Each try of one game: the history before, the move, and the history after or None."""
    rng = random.Random(seed)
    players = tuple(
        Player(
            name=name,
            deck_size=rng.randint(1, 12),
            deck=tuple(any_card(rng) for _ in range(rng.choice([0, 6]))),
            shields=rng.choice([0, 0, 2]),
        )
        for name in ("A", "B")
    )
    settings = Settings(players=players, first=seed % 2, retreat_limit=rng.choice([None, 0, 2]))
    settings = replace(settings, damage_adds_up=seed % 4 > 1, weakness=seed % 8 > 3)
    history = History.begin(D20, settings)
    for _ in range(MOST_TRIES):
        move = any_move(rng)
        try:
            later = history.then(move)
        except IllegalMove:
            later = None
        yield history, move, later
        history = later or history
        if history.state.over:
            return


def histories(seed):
    return [later for _, _, later in attempts(seed) if later]


@seeds
def test_cards_are_conserved(seed):
    for history in histories(seed):
        for side, player in zip(history.state.sides, history.settings.players, strict=True):
            assert len(side.fighters) == side.cards_left + len(side.graveyard) == player.deck_size
            named = [f.deck_index for f in side.fighters if f.deck_index is not None]
            assert sorted([*named, *side.unseen]) == [*range(len(player.deck))]


@seeds
def test_every_game_ends_with_one_side_beaten(seed):
    state = histories(seed)[-1].state
    assert state.over
    assert state.cards_left[1 - state.winner] == 0 < state.cards_left[state.winner]


@seeds
def test_undo_restores_exactly_each_earlier_state(seed):
    played = histories(seed)
    history = played[-1]
    for earlier in [*(each.state for each in reversed(played[:-1])), D20.start(history.settings)]:
        undone = history.then(Undo())
        assert (undone.state, undone.version) == (earlier, history.version + 1)
        history = undone
    with pytest.raises(IllegalMove, match="nothing to undo"):
        history.then(Undo())


@seeds
def test_an_illegal_move_changes_nothing(seed):
    expected = None
    for before, _, later in attempts(seed):
        assert expected in (None, before.state)
        expected = copy.deepcopy(later.state) if later else expected


@seeds
def test_a_record_replays_to_the_same_state(seed):
    history = histories(seed)[-1]
    written = records.write(records.Record(D20, history.settings, [s.move for s in history.steps]))
    assert records.read(written)[1] == history.state
