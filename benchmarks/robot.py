"""How often random real cards beat each robot, played by the engine with the robot's own policy."""

import random
from collections import deque
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from benchmarks import pace
from benchmarks.harness import Figure
from companion.catalogue.catalogue import Catalogue
from companion.catalogue.conversion import to_d20
from companion.catalogue.download import download
from companion.rules.d20 import engine, moves, robot
from companion.rules.d20.bands import FACES
from companion.rules.d20.cards import Card
from companion.rules.d20.house_rules import HouseRules
from companion.rules.d20.robot import STRENGTHS, Strength
from companion.rules.d20.settings import CLASSIC, QUICK, Player, Preset, Settings
from companion.rules.d20.state import State
from tests.catalogue import full_data

GAMES = 2000
CHILD, ROBOT = 0, 1


class Style(NamedTuple):
    name: str
    rules: HouseRules = HouseRules()
    retreats: int = 0  # the child's, who takes them as soon as a card is hurt
    tolerance: float | None = 0.04


STYLES = (
    Style("the published rules"),
    Style("damage adds up", HouseRules(damage_adds_up=True)),
    Style("Weakness", HouseRules(weakness=True)),
    Style("both switches", HouseRules(damage_adds_up=True, weakness=True)),
    Style("Just roll", HouseRules(just_roll=True), tolerance=None),  # shields are coarse
    Style("the child retreats up to 3 times", retreats=3, tolerance=None),
    Style("the child retreats whenever hurt", retreats=10_000, tolerance=None),
)


def childs_moves(
    state: State, pile: deque[Card], retreats: int, rng: random.Random
) -> list[moves.AnyMove]:
    """A truthful child's next tap, given the real card on top of `pile`."""
    if state.question:
        cards = pile[0], state.sides[ROBOT].active.card
        return [pace.answer(state, cards[state.turn], cards[1 - state.turn])]
    if retreats and state.attacker.tapped and engine.can_swap(state):
        return [moves.Swap()]
    if state.attacker.retreats < retreats and engine.can_retreat(state):
        return [moves.Retreat()]
    roll = moves.Roll(rng.choice(FACES))
    return [roll] if state.rolls_as else [moves.SetKind(CHILD, pile[0].kind), roll]


def play(
    strength: Strength, preset: Preset, style: Style, cards: list[Card], rng: random.Random
) -> tuple[bool, int]:
    """Whether the child won, and the turns."""
    player = Player(name="P", deck_size=preset.deck_size)
    rules = replace(style.rules, retreat_limit=preset.retreat_limit)
    settings = Settings(players=(player, player)).under(rules)
    state = engine.start(robot.seated(settings, ROBOT, strength, rng.random))
    pile = deque(rng.sample(cards, preset.deck_size))
    while not state.over:
        if not (tap := robot.new_card(state, ROBOT)):
            if robot.is_due(state, ROBOT):
                tap = robot.turn(state, ROBOT, lambda: moves.Roll(rng.choice(FACES)))
            else:
                tap = childs_moves(state, pile, style.retreats, rng)
                pile.rotate(-isinstance(tap[0], moves.Retreat | moves.Swap))
        for move in tap:
            state, _ = engine.play(state, move)
        if len(pile) > state.cards_left[CHILD]:
            pile.popleft()
    return state.winner == CHILD, state.turns_played


def win_rates(cards: list[Card], style: Style, preset: Preset) -> Figure:
    rates, turns = [], 0
    for strength in STRENGTHS:
        rng = random.Random(1)
        played = [play(strength, preset, style, cards, rng) for _ in range(GAMES)]
        rates.append(sum(has_won for has_won, _ in played) / GAMES)
        turns += sum(length for _, length in played)
    wanted = [strength.child_wins for strength in STRENGTHS]
    worst = max(abs(rate - aim) for rate, aim in zip(rates, wanted, strict=True))
    aims = ", ".join(f"{aim:.0%}" for aim in wanted)
    return Figure(
        f"Wins against each robot, {preset.deck_size} cards, {style.name}",
        f"{', '.join(f'{rate:.0%}' for rate in rates)}; {turns / GAMES / len(rates):.0f} turns",
        f"within {100 * style.tolerance:.0f} points of {aims}" if style.tolerance else "",
        style.tolerance is None or worst <= style.tolerance,
    )


def strengths(folder: Path) -> Iterator[Figure]:
    if not full_data.STANDIN.exists():
        yield Figure("The robot", "not measured: the full card data is not beside the project")
        return
    with full_data.standin() as source:
        download(folder, source)
    printings = full_data.every_printing(Catalogue(folder))
    cards = [to_d20(printing, with_weakness=True) for printing in printings]
    with_attacks = [card for card in cards if card.attacks]
    for style in STYLES:
        for preset in (QUICK, CLASSIC):
            yield win_rates(with_attacks, style, preset)
