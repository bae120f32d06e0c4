"""What each of the two games tells the table that they share."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby
from typing import Any, Literal, NamedTuple, cast

from flask import current_app

from companion.games.play import Games, Plan
from companion.games.replay import Game
from companion.language import Phrase, Words, _, phrase, pphrase
from companion.people.store import Pair
from companion.rules.core import other
from companion.rules.history import History, Step

Log = list[tuple[str, list[str]]]  # lines, under headings such as "Turn 3"
AwardIcon = Literal["crown", "die", "star", "trophy"]

_AWARDS: dict[str, tuple[Phrase, AwardIcon]] = {
    "comeback": (pphrase("award", "Comeback"), "trophy"),
    "best_card": (pphrase("award", "Best card"), "crown"),
    "champion": (pphrase("award", "Champion"), "crown"),
    "lucky_die": (pphrase("award", "Lucky die"), "die"),
    "big_hitter": (pphrase("award", "Big hitter"), "star"),
    "fighter": (pphrase("award", "Fighter"), "star"),
    "good_aim": (pphrase("award", "Good aim"), "star"),
    "good_trainer": (pphrase("award", "Good trainer"), "star"),
    "great_escape": (pphrase("award", "Great escape"), "star"),
    "still_standing": (pphrase("award", "Still standing"), "star"),
    "brave_heart": (pphrase("award", "Brave heart"), "star"),
    "good_sport": (pphrase("award", "Good sport"), "star"),
}


class Board(NamedTuple):
    """What the table shows of a game in play."""

    template: str
    context: dict[str, Any]
    say: str  # for the voice and for screen readers
    cue: str = ""  # a sound and a vibration in static/js/sound.js
    thrown: bool = False  # the app has just thrown its die or coin
    throws: str = ""  # "die" or "coin", to offer the switch to a real one


class Grave(NamedTuple):
    """A knocked-out card, as its stone shows and tells it."""

    card: Any  # has `name` and `id`; None if it was never identified
    creature: int
    story: str
    roll: int | None = None
    killshot: bool = False
    knockouts: int = 0


class Award(NamedTuple):
    """A word of praise for one player on the winner screen."""

    kind: str  # a key of _AWARDS
    reason: str

    @property
    def title(self) -> str:
        return str(_AWARDS[self.kind][0])

    @property
    def icon(self) -> AwardIcon:
        return _AWARDS[self.kind][1]


class Ending(NamedTuple):
    """What the winner screen shows and says."""

    detail: str
    awards: tuple[Award, ...]  # one for each player
    draw_heading: Words = phrase("It’s a draw!")
    rematch_label: Words = phrase("Rematch")
    extras: str | None = None  # a template for under the heading
    first_words: str = ""  # said before the winner's name
    thrown: bool = False
    beside_awards: tuple[str, ...] = ()  # templates that are drawn for each `player` and `seat`
    what_next: str = "games/rematch.html"  # the template of the buttons
    context: Mapping[str, Any] = {}  # for those templates
    last_words: str = ""  # said at the end, about what comes next
    news: tuple[str, ...] = ()  # said after the awards

    def adding(self, template: str, news: str, **context: Any) -> "Ending":
        """Return the ending with one more thing beside each award, and what is said of it."""
        return self._replace(
            beside_awards=(*self.beside_awards, template),
            news=(*self.news, news),
            context={**self.context, **context},
        )


def by_turn(history: History, tell: Callable[[Step], str]) -> Log:
    """Tell a game's moves, grouped by turn."""
    turns = groupby(history.steps, lambda step: history.ruleset.standing(step.before).turns + 1)
    return [(_("Turn {turn}", turn=turn), [tell(step) for step in steps]) for turn, steps in turns]


@dataclass(frozen=True)
class Presenter:
    """A game's screens and rematches. Its templates include a `menu.html` and a `rules.html`."""

    board: Callable[[Game], Board]
    ending: Callable[[Game], Ending]
    graves: Callable[[Game, int], list[Grave]]
    tell: Callable[[Step], str]  # a line of the log
    rematch: Callable[[Games, Game], Plan]
    plan_for: Callable[[Games, Game, Pair], Plan]  # a game like this one, for two other people
    score_name: Phrase  # what Standing.scores counts
    score_of: Phrase  # the same for one player, with {name}
    graveyards_title: Phrase  # where knocked-out cards go
    graveyard_of: Phrase  # the same for one player, with {name}
    styles: tuple[str, ...] = ()  # static files that only this game loads
    scripts: Callable[[Game], tuple[str, ...]] = lambda _game: ()
    art: tuple[str, ...] = ()  # templates of drawings, beside art.svg
    parents_seat: Callable[[Game], int] = lambda _game: 0  # sits at the end with the menu
    guide: Callable[[Game], str] = lambda _game: ""  # a sheet that the table opens with
    has_menu_when_over: bool = False
    log: Callable[[History, Callable[[Step], str]], Log] = by_turn


def pick_awards(game: Game, earned: Callable[[Game, int], Iterator[Award]]) -> tuple[Award, Award]:
    """Pick an award for each player. The winner is first, and the two differ if they can."""
    first = game.state.winner or 0
    best, others = next(earned(game, first)), list(earned(game, other(first)))
    second = next((each for each in others[:-1] if each.kind != best.kind), others[0])
    return (best, second) if first == 0 else (second, best)


def heading_of(game: Game, ending: Ending) -> str:
    """Say who has won a finished game."""
    winner = game.history.standing.winner
    if winner is None:
        return str(ending.draw_heading)
    return _("{name} wins!", name=game.players[winner].name)


def presenter_of(game: Game) -> Presenter:
    """Return the presenter for a game's ruleset."""
    return cast(Presenter, current_app.extensions["presenters"][game.history.ruleset.name])
