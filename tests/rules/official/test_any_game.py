"""What holds in every game, whatever is played."""

import json
import random
from collections import Counter
from functools import cache
from typing import get_args

import msgspec
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from msgspec import inspect
from msgspec.structs import replace

from companion.rules import records
from companion.rules.core import SEATS, IllegalMove
from companion.rules.official import OFFICIAL, events, moves, queries
from companion.rules.official.cards import Card
from companion.rules.official.editions import EDITIONS
from companion.rules.official.limits import Limit
from companion.rules.official.pokemon import CONDITIONS, TURNING
from companion.rules.official.waits import Choice, Coin, Promotion
from tests.rules.official import helpers as cards
from tests.rules.official.helpers import new_game, play

CARDS = [cards.PLAIN, cards.FRAIL, cards.SQUIRTLE, cards.WARTORTLE, cards.KADABRA, cards.STEELIX]
CARDS += [cards.UMBREON, Card(name="Mewtwo ex", hp=100, retreat=2)]
CARDS += [Card(name="Mew VMAX", hp=60, types=("Psychic",), weakness_unknown=True)]
MOST_MOVES = 3000


def some_move(rng, state):
    player = rng.choice(SEATS)
    slots = state.edition.slots
    slot = rng.choice(list(state.sides[player].in_play) or slots)
    active, bench = rng.choice(state.edition.active_slots), rng.choice(slots[-4:])
    card, points = rng.choice(CARDS), rng.choice([10, 20, 30])
    energy = rng.choice(["Water", "Darkness", "Metal", "Double Colorless"])
    conditions = tuple(rng.sample(CONDITIONS, rng.randint(0, 3)))
    targets = rng.choice([None, state.sides[1 - state.turn].actives, (slot,)])
    splash = (moves.BenchDamage(player, bench, 10),)
    told = rng.choice(["Water", "Psychic"]), rng.choice(["weak", "resists", "neither"])
    return rng.choice(
        [
            *[moves.Place(player, rng.choice(slots), card)] * 6,
            moves.Mulligan(player),
            moves.Attach(slot, energy),
            moves.Evolve(slot, card, rare_candy=rng.random() < 0.2),
            moves.Trainer(rng.choice(get_args(moves.TrainerKind))),
            moves.Power(slot, once=rng.choice([None, "vstar"])),
            moves.Tool(slot, extra_hp=rng.choice([0, 50])),
            moves.RemoveTool(player, slot),
            moves.RemoveStadium(),
            moves.TellReaction(player, slot, *told),
            moves.Draw(2, player),
            moves.CallCoin(),
            *[moves.Retreat(bench, active)] * 2,
            *[moves.Attack(points, active, targets, inflicts=conditions)] * 2,
            moves.Attack(points, self_inflicts=conditions, recoil=points, bench=splash),
            moves.CheckFirst(active),
            moves.Promote(player, bench),
            moves.Damage(player, slot, points),
            moves.Heal(player, slot, points),
            moves.AddEnergy(player, slot, energy),
            moves.RemoveEnergy(player, slot, energy),
            moves.SetCondition(player, slot, rng.choice(CONDITIONS), rng.random() < 0.7),
            moves.Switch(player, bench, active),
            moves.TakeBack(player, slot),
            moves.Replace(player, slot, card),
            moves.Devolve(player, slot),
            moves.SetDeck(player, max(state.sides[player].deck - 1, 0)),
            moves.SetPrizes(player, rng.randint(1, 6)),
        ]
    )


def way_forward(rng, state):
    """The move that a screen would offer, going by the queries alone."""
    match queries.waiting(state):
        case Coin():
            return rng.choice(OFFICIAL.chance(state).outcomes)
        case Choice():
            return moves.ChooseFirst(rng.choice(SEATS))
        case Promotion(player=player, choices=choices):
            return moves.Promote(player, rng.choice(choices))
    if queries.allowed(state).end_turn:
        return moves.EndTurn()
    unready = [player for player in SEATS if not state.sides[player].actives]
    return moves.Place(unready[0], "active1", cards.PLAIN) if unready else moves.Start()


@cache
def random_game(edition, seed):
    """The moves, the states from first to last, and the events."""
    rng = random.Random(seed)
    first, prizes = rng.choice([0, 1, None]), rng.randint(1, 6)
    states = [new_game(edition, first=first, prizes=prizes, track_energy=rng.random() < 0.7)]
    played, happened = [], []
    while not (state := states[-1]).over and len(played) < MOST_MOVES:
        forward = way_forward(rng, state)
        assert queries.refusal(state, forward) is None
        move = forward if rng.random() < 0.1 else some_move(rng, state)
        if isinstance(refusal := queries.refusal(state, move), Limit):
            move = replace(move, overrule=True)
        elif refusal:
            continue
        state, news = OFFICIAL.play(state, move)
        played.append(move)
        states.append(state)
        happened += news
    return played, states, happened


def random_games(edition):
    return [random_game(edition, seed) for seed in range(25)]


def pokemon_by_the_log(happened):
    """How many Pokémon each player should have in play or knocked out."""
    counts = Counter()
    for event in happened:
        if isinstance(event, events.Placed | events.TakenBack):
            counts[event.spot.player] += 1 if isinstance(event, events.Placed) else -1
    return counts


def taken_by_the_log(happened):
    taken = Counter()
    for event in happened:
        match event:
            case events.Mulliganed():
                taken["deck", 1 - event.player] += event.draws
                taken["deck", event.player] -= event.cancelled
            case events.TurnBegan():
                taken["deck", event.player] += event.drew
            case events.Drew():
                taken["deck", event.player] += event.count
            case events.PrizesTaken():
                taken["prizes", event.player] += event.count
            case events.CountSet():
                taken[event.pile, event.player] += event.was - event.count
    return taken


def assert_sound(state):
    for side in state.sides:
        assert min(side.deck, side.prizes_left) >= 0
        assert set(side.in_play) <= set(state.edition.slots)
        assert not any(side.at(slot).conditions for slot in side.benched)
        assert all(len(each.conditions & TURNING) <= 1 for each in side.in_play.values())
        if queries.allowed(state).end_turn:
            assert side.actives
            assert all(each.hp_left for each in side.in_play.values())


@pytest.mark.parametrize("edition", EDITIONS)
def test_random_play_always_has_a_way_forward_and_ends(edition):
    for _, states, _ in random_games(edition):
        assert states[-1].over
        for state in states:
            assert_sound(state)


@pytest.mark.parametrize("edition", EDITIONS)
def test_random_play_conserves_cards(edition):
    for _, states, happened in random_games(edition):
        pokemon, taken = pokemon_by_the_log(happened), taken_by_the_log(happened)
        for player in SEATS:
            dealt, side = states[0].sides[player], states[-1].sides[player]
            assert len(side.in_play) + len(side.discard) == pokemon[player]
            assert side.deck + taken["deck", player] == dealt.deck
            assert side.prizes_left + taken["prizes", player] == dealt.prizes_left


@pytest.mark.parametrize("edition", EDITIONS)
def test_a_written_record_replays_to_the_same_table(edition):
    for played, states, _ in random_games(edition)[:5]:
        written = records.write(records.Record(OFFICIAL, states[0].settings, played))
        assert records.read(written)[1] == states[-1]


def test_the_summary_is_what_replay_prints():
    state = play(cards.game([cards.FRAIL], [cards.PLAIN]), cards.inflicting("poisoned", "asleep"))
    summary = json.loads(json.dumps(OFFICIAL.summary(state)))
    assert (summary["turn"], summary["waiting"], summary["to_move"]) == (0, "flip", 1)
    assert summary["players"][1]["slots"] == {
        "active1": {
            "name": "Chansey",
            "damage": 10,
            "energy": 0,
            "conditions": ["asleep", "poisoned"],
        }
    }


def values_of(kind):
    """Any JSON that passes validation. An unbounded number or list fails here, on purpose."""
    match kind:
        case inspect.StructType():
            required = {f.name: values_of(f.type) for f in kind.fields if f.required}
            optional = {f.name: values_of(f.type) for f in kind.fields if not f.required}
            tag = {kind.tag_field: st.just(kind.tag)} if kind.tag else {}
            return st.fixed_dictionaries(required | tag, optional=optional)
        case inspect.UnionType():
            return st.one_of([values_of(each) for each in kind.types])
        case inspect.VarTupleType(max_length=int(most)):
            return st.lists(values_of(kind.item_type), max_size=most)
        case inspect.IntType(ge=int(least), le=int(most)):
            return st.integers(least, most)
        case inspect.StrType(max_length=int(most)):
            return st.text(max_size=most)
        case inspect.LiteralType():
            return st.sampled_from(kind.values)
    return {inspect.BoolType: st.booleans(), inspect.NoneType: st.none()}[type(kind)]


@settings(max_examples=250, deadline=None, database=None, suppress_health_check=list(HealthCheck))
@given(
    written=values_of(inspect.type_info(moves.AnyMove)),
    edition=st.sampled_from(list(EDITIONS)),
    seed=st.integers(0, 24),
)
def test_a_well_typed_move_is_played_or_refused_and_nothing_else(written, edition, seed):
    move = msgspec.convert(written, moves.AnyMove)
    for state in random_game(edition, seed)[1][::5]:
        try:
            after = play(state, move)
        except Limit:
            after = play(state, replace(move, overrule=True))
        except IllegalMove:
            continue
        assert_sound(after)
        assert after.over or queries.refusal(after, way_forward(random.Random(0), after)) is None
