"""A D20 game, as the shared screens need it."""

from collections.abc import Iterable
from typing import NamedTuple

from companion.games import Game
from companion.rules.core import SEATS, other
from companion.rules.d20 import engine, moves
from companion.rules.d20.bands import KILLSHOT
from companion.rules.d20.cards import Card
from companion.rules.d20.state import Fallen, State
from companion.web.d20 import wording
from companion.web.d20.scene import Scene, number_to_use, scene_of
from companion.web.presenter import Ending, Grave, Highlight, Presenter, Table
from companion.web.words import counted


class Star(NamedTuple):
    """The identified card with the most knockouts."""

    card: Card
    knockouts: int
    owner: str


def offered(state: State, player: int, places: Iterable[int]) -> list[tuple[int, Card]]:
    """One of each different card at these places in a saved deck, in the order of their names."""
    deck = state.settings.players[player].deck
    first_places = {deck[index]: index for index in sorted(places, reverse=True)}
    return sorted(((i, card) for card, i in first_places.items()), key=lambda each: each[1].name)


def _table(game: Game) -> Table:
    state: State = game.state
    scene, picker = scene_of(game.history), state.picker
    if state.settings.quick_score:
        return _score_table(state, scene)
    actor = state.turn if picker is None else picker
    ask = _ask(state)
    context = {
        "state": state,
        "scene": scene,
        "actor": actor,
        "ask": ask,
        "lines": [_line(state, scene, player, actor) for player in SEATS],
        "number_to_use": number_to_use(state.open_hit),
        "picks": [] if picker is None else offered(state, actor, state.sides[actor].unseen),
        "can_swap": engine.can_swap(state),
        "can_retreat": engine.can_retreat(state),
    }
    steps = game.history.steps
    last = steps[-1].move if steps and not game.history.just_undone else None
    roll = last if isinstance(last, moves.Roll) else None
    jobs = (_line(state, scene, player, actor) for player in scene.jobs or (actor,))
    say = " ".join(filter(None, (*_result(scene, roll), *jobs, ask)))
    return Table("d20/table.html", context, say, scene.cue, bool(roll and not roll.real), "die")


def _result(scene: Scene, roll: moves.Roll | None) -> list[str]:
    number = str(roll.value) if roll and scene.hit else ""
    parts = filter(None, (number, scene.headline, scene.working))
    return [part if part.endswith("!") else f"{part}." for part in parts]


def _line(state: State, scene: Scene, player: int, actor: int) -> str:
    job = scene.jobs.get(player, "your turn." if player == actor else "")
    return f"{wording.name(state, player)}, {job}" if job else scene.news.get(player, "")


def _ask(state: State) -> str:
    if state.question == "kind":
        return "How many attacks?"
    if state.question == "enough":
        return f"Is your attack as big as {wording.name(state, other(state.turn))}’s HP?"
    return "" if state.picker is None else "Which card is it?"


def _score_table(state: State, scene: Scene) -> Table:
    say = " ".join(f"{wording.name(state, p)}: {state.cards_left[p]} left." for p in SEATS)
    context = {"state": state, "scene": scene}
    return Table("d20/score.html", context, say, scene.cue)


def _ending(game: Game) -> Ending:
    state: State = game.state
    left = f"{counted(max(state.cards_left), 'card')} left"
    fallen = sum(len(side.graveyard) for side in state.sides)
    if state.settings.quick_score:
        return Ending(left, [Highlight.of(fallen, "knockout")])
    best = max(fighter.knockouts for side in state.sides for fighter in side.fighters)
    star = _star(state)
    by = star.card.name if star and star.knockouts == best else "one card"
    return Ending(
        detail=f"{left} · {counted(state.turns_played, 'turn')}",
        highlights=[
            Highlight.of(sum(side.killshots for side in state.sides), "killshot"),
            Highlight.of(best, "knockout", f" by {by}"),
        ],
        extras="d20/ending.html",
        feature=star,
    )


def _star(state: State) -> Star | None:
    stars = (
        Star(fighter.card, fighter.knockouts, wording.name(state, player))
        for player in SEATS
        for fighter in state.sides[player].fighters
        if fighter.card and fighter.knockouts
    )
    return max(stars, key=lambda star: star.knockouts, default=None)


def _graves(game: Game, player: int) -> list[Grave]:
    state: State = game.state
    return [_grave(state, fallen) for fallen in state.sides[player].graveyard]


def _grave(state: State, fallen: Fallen) -> Grave:
    card = fallen.fighter.card
    how = f"a roll of {fallen.roll}" if fallen.roll else "by hand"
    cause = "Knocked out" if state.settings.quick_score else f"Turn {fallen.turn_number}, {how}"
    return Grave(card, card.type if card else None, cause, fallen.roll, fallen.roll == KILLSHOT.low)


D20_PRESENTER = Presenter(
    table=_table,
    ending=_ending,
    graves=_graves,
    tell=wording.tell,
    undo_hint=wording.undo_hint,
    score_name="cards left",
    grave_name="graveyard",
    styles=("css/d20.css",),
)
