"""What the shared screens need to be told by a family of rules."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple

from companion.folded import Game
from companion.rules.core import other
from companion.rules.history import History, Step


class Board(NamedTuple):
    """What the table shows of a game in play."""

    template: str
    context: dict[str, Any]
    say: str  # for the voice and for screen readers
    cue: str = ""  # a sound and a vibration in static/js/sound.js
    thrown: bool = False  # the app has just thrown its die or coin
    throws: str = ""  # "die" or "coin", to offer the switch to a real one


class Grave(NamedTuple):
    card: Any  # has `name` and `id`; None if it was never identified
    creature: int
    story: str
    roll: int | None = None
    killshot: bool = False
    knockouts: int = 0


class Award(NamedTuple):
    title: str
    reason: str
    icon: str


def shared_out(game: Game, earned: Callable[[Game, int], Iterator[Award]]) -> tuple[Award, Award]:
    """The winner chooses first, and the other gets a different one where there is one."""
    first = game.state.winner or 0
    best, others = next(earned(game, first)), list(earned(game, other(first)))
    second = next((each for each in others[:-1] if each.title != best.title), others[0])
    return (best, second) if first == 0 else (second, best)


class Ending(NamedTuple):
    detail: str
    awards: tuple[Award, ...]  # one for each player
    draw_heading: str = "It’s a draw!"
    rematch_label: str = "Rematch"
    extras: str | None = None  # a template for the winner screen, which is given the feature
    feature: Any = None
    last_blow: str = ""  # said before the winner's name
    thrown: bool = False
    has_stars: bool = True  # the winner's best cards stand on the podium too
    what_next: str = "table/rematch.html"  # the template of the buttons, which is given `choices`
    choices: Any = None
    last_words: str = ""  # said after the awards


Log = list[tuple[str, list[str]]]  # lines, under headings such as "Turn 3"


def by_turn(history: History, tell: Callable[[Step], str]) -> Log:
    turns = groupby(history.steps, lambda step: history.family.standing(step.before).turns + 1)
    return [(f"Turn {turn}", [tell(step) for step in steps]) for turn, steps in turns]


@dataclass(frozen=True)
class Presenter:
    """Its family's folder under templates/ holds `menu.html` and `rules.html` too."""

    board: Callable[[Game], Board]
    ending: Callable[[Game], Ending]
    graves: Callable[[Game, int], list[Grave]]
    tell: Callable[[Step], str]  # a line of the log
    undo_hint: Callable[[Step], str]  # a few words after "Undo"
    score_name: str  # what Standing.scores counts
    grave_name: str  # where knocked-out cards go
    styles: tuple[str, ...] = ()  # static files that only this family loads
    scripts: Callable[[Game], tuple[str, ...]] = lambda _game: ()
    art: tuple[str, ...] = ()  # templates of drawings, beside art.svg
    parents_seat: Callable[[Game], int] = lambda _game: 0  # sits at the end with the menu
    has_menu_when_over: bool = False
    log: Callable[[History, Callable[[Step], str]], Log] = by_turn
