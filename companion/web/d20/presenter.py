"""A D20 game, as the shared screens need it."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from companion.games import Game
from companion.rules.core import SEATS, other
from companion.rules.d20 import engine, moves
from companion.rules.d20.bands import KILLSHOT
from companion.rules.d20.cards import Card
from companion.rules.d20.state import Fallen, State
from companion.web.d20 import wording
from companion.web.d20.narration import Narration, narrate, number_to_use
from companion.web.presenter import Board, Ending, Grave, Highlight, Presenter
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


def _board(game: Game) -> Board:
    state: State = game.state
    narration, picker = narrate(game.history), state.picker
    if state.settings.quick_score:
        return _score_board(state, narration)
    actor = state.turn if picker is None else picker
    ask = _ask(state)
    context = {
        "state": state,
        "narration": narration,
        "actor": actor,
        "ask": ask,
        "lines": [_line(state, narration, player, actor) for player in SEATS],
        "number_to_use": number_to_use(state.open_hit),
        "picks": [] if picker is None else offered(state, actor, state.sides[actor].unseen),
        "can_swap": engine.can_swap(state),
        "can_retreat": engine.can_retreat(state),
    }
    roll = _fresh_roll(game)
    say = " ".join((*_result(narration, roll), *_prompts(state, narration, actor, ask)))
    return Board("d20/board.html", context, say, narration.cue, bool(roll and not roll.real), "die")


def _fresh_roll(game: Game) -> moves.Roll | None:
    steps = game.history.steps
    last = steps[-1].move if steps and not game.history.just_undone else None
    return last if isinstance(last, moves.Roll) else None


def _result(narration: Narration, roll: moves.Roll | None) -> list[str]:
    number = str(roll.value) if roll and narration.hit else ""
    parts = filter(None, (number, narration.headline, narration.working))
    return [part if part.endswith("!") else f"{part}." for part in parts]


def _prompts(state: State, narration: Narration, actor: int, ask: str) -> list[str]:
    """Each player's job. The one who must tap comes last, so that "your" means them."""
    jobs = [_line(state, narration, p, actor) for p in (other(actor), actor) if p in narration.jobs]
    closing = ask or "Your turn!"
    if actor not in narration.jobs:
        closing = f"{wording.name(state, actor)}, {closing[0].lower()}{closing[1:]}"
    return [*jobs, closing]


def _line(state: State, narration: Narration, player: int, actor: int) -> str:
    job = narration.jobs.get(
        player, "your turn." if player == actor and state.picker is None else ""
    )
    return f"{wording.name(state, player)}, {job}" if job else narration.news.get(player, "")


def _ask(state: State) -> str:
    if state.question == "kind":
        return "How many attacks?"
    if state.question == "enough":
        return f"Is your attack as big as {wording.name(state, other(state.turn))}’s HP?"
    return "" if state.picker is None else "Which card is it?"


def _score_board(state: State, narration: Narration) -> Board:
    say = " ".join(f"{wording.name(state, p)}: {state.cards_left[p]} left." for p in SEATS)
    context = {"state": state, "narration": narration}
    return Board("d20/score.html", context, say, narration.cue)


def _ending(game: Game) -> Ending:
    state: State = game.state
    left = f"{counted(max(state.cards_left), 'card')} left{' each' if state.winner is None else ''}"
    if state.settings.quick_score:
        fallen = sum(len(side.graveyard) for side in state.sides)
        return Ending(left, [Highlight.of(fallen, "knockout")])
    narration, roll, star = narrate(game.history), _fresh_roll(game), _star(state)
    return Ending(
        detail=f"{left} · {counted(state.turns_played, 'turn')}",
        highlights=[*_highlights(state, star)],
        extras="d20/ending.html",
        feature=star,
        last_roll=narration.roll,
        last_blow=" ".join(_result(narration, roll)) if narration.hit else "",
        thrown=bool(roll and not roll.real),
    )


def _highlights(state: State, star: Star | None) -> Iterator[Highlight]:
    yield Highlight.of(sum(side.killshots for side in state.sides), "killshot")
    best = max(fighter.knockouts for side in state.sides for fighter in side.fighters)
    if star and star.knockouts == best:
        yield Highlight.of(best, "knockout", f" by {star.card.name}")
    elif best > 1:
        yield Highlight.of(best, "knockout", " by one card")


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
    board=_board,
    ending=_ending,
    graves=_graves,
    tell=wording.tell,
    undo_hint=wording.undo_hint,
    score_name="cards left",
    grave_name="graveyard",
    styles=("css/d20.css",),
)
