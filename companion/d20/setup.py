"""Setting up a D20 game from the household's choices and two people, and how long it will take."""

from collections.abc import Sequence
from contextlib import suppress
from sqlite3 import Connection
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from companion.catalogue.conversion import to_d20
from companion.d20 import store
from companion.db import preferences
from companion.db.things import Help
from companion.decks import store as decks_store
from companion.decks.store import Deck
from companion.games import store as games_store
from companion.games.play import Games, Plan
from companion.games.replay import DamagedGame, Game
from companion.games.store import Timing
from companion.people import ages, robots, seats
from companion.people import store as people_store
from companion.people.seats import told_apart
from companion.people.store import NEW, Pair, Person
from companion.rules.core import other
from companion.rules.d20 import D20, kind_rematch, pace, robot
from companion.rules.d20.handicap import Handicap
from companion.rules.d20.house_rules import HouseRules
from companion.rules.d20.kind_rematch import ExtraHelp
from companion.rules.d20.settings import CLASSIC, QUICK, DeckSize, Player, Settings
from companion.rules.text import as_json

_PREFERENCE = "d20"


class Choices(HouseRules, frozen=True):
    """What the household chose in Options, whoever plays."""

    cards: DeckSize = CLASSIC.deck_size
    fills_up: bool = False  # a saved deck that is too small gets other cards

    @property
    def quick(self) -> "Choices":
        return replace(self, cards=QUICK.deck_size, retreat_limit=QUICK.retreat_limit)


class SideOptions(Struct, frozen=True):
    """One player's part of the options."""

    person: Person
    size: int
    deck: Deck | None = None
    shields: int = 0


class Options(Struct, frozen=True):
    """The options of a game that is about to begin."""

    sides: tuple[SideOptions, ...]
    youngest: int | None  # their seat, where the household has said
    rules: HouseRules
    quick_score: bool = False
    extra_help: ExtraHelp | None = None  # the part of the sides that a kind rematch added

    @classmethod
    def of(
        cls,
        pair: Pair,
        decks: Sequence[Deck | None],
        youngest: int | None,
        choices: Choices,
        handicap: Handicap,
    ) -> "Options":
        """Put options together. A small deck shrinks both piles: only a handicap parts them."""
        limits = [deck.contents.size for deck in decks if deck and not choices.fills_up]
        cards, rules = min([choices.cards, *limits]), rules_for(pair, choices)
        if (seat := robots.seat_in(pair)) is not None:  # its strength is the handicap
            shields = robot.shields(robots.strength_of(pair[seat]), cards, rules)
            youngest, handicap = other(seat), Handicap(shields if seat else shields[::-1])
        sides = tuple(map(SideOptions, pair, handicap.sizes(cards), decks, handicap.shields))
        return cls(sides, youngest, rules)

    @property
    def people(self) -> Pair:
        return self.sides[0].person, self.sides[1].person

    @property
    def first(self) -> int:
        return self.youngest or 0

    @property
    def cards(self) -> int:
        """The length of the game, before any head start."""
        return max(side.size for side in self.sides)

    @property
    def turns(self) -> int:
        near, far = (side.size + side.shields for side in self.sides)
        return pace.expected_turns(near, far, self.rules)

    @property
    def is_even(self) -> bool:
        return not any(side.shields or self.left_out(seat) for seat, side in enumerate(self.sides))

    @property
    def is_plain(self) -> bool:
        has_decks = any(side.deck for side in self.sides)
        return self.is_even and not has_decks and self.rules == HouseRules()

    def left_out(self, seat: int) -> int:
        """Count the cards that this player leaves out, as a head start for the other."""
        return pace.left_out(seat, [side.size for side in self.sides])

    def giving(self, seat: int, size: int, meant_for: int) -> "Options":
        """Add extra help for a seat, which has this size in a game of `meant_for` cards."""
        bare = replace(self, sides=tuple(replace(side, deck=None) for side in self.sides))
        settings, extra_help = kind_rematch.give(
            bare.settings, seat, kind_rematch.scaled(size, meant_for, self.cards)
        )
        if extra_help and meant_for != self.cards:
            extra_help = replace(extra_help, scaled_from=(size, meant_for))
        sides = tuple(
            replace(side, size=player.deck_size, shields=player.shields)
            for side, player in zip(self.sides, settings.players, strict=True)
        )
        return replace(self, sides=sides, extra_help=extra_help)

    @property
    def plan(self) -> Plan:
        return Plan(D20, self.settings, self.people, self.extra_help)

    @property
    def settings(self) -> Settings:
        """The game's settings, with a copy of each deck so that no later change reaches it."""
        near, far = (
            Player(
                name=person.name,
                colour=person.colour,
                emblem=person.emblem_in_records,
                deck_size=side.size,
                deck=tuple(
                    to_d20(card, with_weakness=self.rules.weakness)
                    for card in (side.deck.contents.pokemon if side.deck else ())
                ),
                shields=side.shields,
            )
            for side, person in zip(self.sides, told_apart(self.people), strict=True)
        )
        settings = Settings(players=(near, far), first=self.first, quick_score=self.quick_score)
        return settings.under(self.rules)


def choices(db: Connection) -> Choices:
    """Return what the household chose in Options."""
    return preferences.recall(db, _PREFERENCE, Choices())


def set_length(db: Connection, cards: int) -> None:
    """Remember how many cards each player has, and leave the other choices alone."""
    preferences.remember(db, _PREFERENCE, replace(choices(db), cards=cards))


def choices_at(db: Connection, cards: int, rules: HouseRules) -> Choices:
    """Return the choices for a game like one that was played, or like the others in its cup.

    Just roll belongs to its players. Without them, the household's switches are back.
    """
    chosen = replace(choices(db), cards=cards)
    if rules.just_roll:
        return replace(chosen, retreat_limit=rules.retreat_limit)
    return chosen.under(rules)


def rules_for(pair: Pair, rules: HouseRules) -> HouseRules:
    """Return the rules that two people play by, which are Just roll if either has that help."""
    return rules.just_rolling if Help.JUST_ROLL in (each.help for each in pair) else rules.rules


def is_help_outdated(game: Game) -> bool:
    """Say whether its players' help would now switch Just roll on or off in a game.

    Where neither was ever asked, as with an imported record, the game's own rule stands.
    """
    settings, levels = game.history.settings, [each.help for each in game.people]
    if settings.quick_score or not any(levels):
        return False
    return bool(settings.just_roll != (Help.JUST_ROLL in levels))


def follow_help(games: Games, game: Game, rules: HouseRules) -> Game:
    """Set a game up again by these rules, if it has yet to begin and its players' help changed."""
    if game.version or not is_help_outdated(game):
        return game
    with games.database.reading() as db:
        plain = options_like(db, game, rules)
    return games.set_up_again(game.id, with_extra_help(games, plain).plan)


def options_like(db: Connection, game: Game, rules: HouseRules) -> Options:
    """Return a game of the same length for the same two, with their help and decks of today."""
    pair = people_store.of_game(db, game.person_ids)
    return plain_options(db, pair, choices_at(db, length_of(game), rules))


def handicap(db: Connection, pair: Pair) -> Handicap:
    """Return the handicap that two people have agreed on, or an empty one."""
    return store.handicap_between(db, pair[0].id, pair[1].id) or Handicap()


def plain_options(
    db: Connection,
    pair: Pair | None = None,
    chosen: Choices | None = None,
    agreed: Handicap | None = None,
) -> Options:
    """Return a game without a kind rematch's help. By default it is the seated two's usual one."""
    pair = pair or seats.with_robot(db)
    return Options.of(
        pair,
        [_deck_of(db, person) for person in pair],
        ages.younger_seat(db, pair[0].id, pair[1].id),
        chosen or choices(db),
        agreed or handicap(db, pair),
    )


def with_extra_help(games: Games, plain: Options) -> Options:
    """Add what is left of a kind rematch's help, going by the two's last game together."""
    last = _last_with_extra_help(games, plain.people)
    if not (last and last.extra_help):
        return plain
    given = last.extra_help
    size = kind_rematch.eased(given, last.history.standing.winner)
    seat = [person.id for person in plain.people].index(last.person_ids[given.seat])
    if given.scaled_from and size == given.size:
        return plain.giving(seat, *given.scaled_from)
    return plain.giving(seat, size, length_of(last))


def options(games: Games, pair: Pair | None = None, chosen: Choices | None = None) -> Options:
    """Return the game that would begin. By default it is the seated two's usual one."""
    with games.database.reading() as db:
        plain = plain_options(db, pair, chosen)
    return with_extra_help(games, plain)


def for_quick_score(options: Options) -> Options:
    """Strip options down to the piles and the people, since the players referee themselves."""
    bare = tuple(replace(side, deck=None, shields=0) for side in options.sides)
    rules = HouseRules(retreat_limit=options.rules.retreat_limit)
    return replace(options, sides=bare, quick_score=True, rules=rules)


def offers(games: Games) -> dict[str, Options]:
    """Return what Start game, Quick game and Quick score would start."""
    with games.database.reading() as db:
        usual, quick = plain_options(db), plain_options(db, chosen=choices(db).quick)
        between_people = plain_options(db, seats.current(db))
    return {
        "usual": with_extra_help(games, usual),
        "quick": with_extra_help(games, quick),
        "score": for_quick_score(between_people),
    }


def save(
    games: Games, pair: Pair, chosen: Choices, agreed: Handicap, *, ends_extra_help: bool
) -> Pair:
    """Remember the choices for everyone, and the handicap for these two. Return the two."""
    with games.database.writing() as db:
        preferences.remember(db, _PREFERENCE, chosen)
        is_unchanged = agreed == handicap(db, pair) and not ends_extra_help
        if is_unchanged or robots.seat_in(pair) is not None:
            return pair
        if NEW in (pair[0].id, pair[1].id):
            pair = seats.keep(db, pair)  # a stand-in needs an id to have one
        # Even an empty one is kept, so that a rematch drops what the last game had.
        store.set_handicap(db, pair[0].id, pair[1].id, agreed)
        last = _last_with_extra_help(games, pair) if ends_extra_help else None
        if last and last.extra_help:
            ended = replace(last.extra_help, is_ended=True)
            games_store.set_extra_help(db, last.id, as_json(ended))
    games.database.announce_change()  # a winner screen tells what a rematch would have
    return pair


def length_of(game: Game) -> int:
    """Return a game's length in cards, before any head start."""
    plain = kind_rematch.without(game.history.settings, game.extra_help)
    return max(player.deck_size for player in plain.players)


def _deck_of(db: Connection, person: Person) -> Deck | None:
    """As it is now. One that was deleted or emptied is dropped."""
    deck = decks_store.find(db, person.deck_id) if person.deck_id else None
    return deck if deck and deck.contents.cards else None


def _last_with_extra_help(games: Games, pair: Pair) -> Game | None:
    with games.database.reading() as db, suppress(DamagedGame):
        if game_id := store.last_game_with_extra_help(db, pair[0].id, pair[1].id):
            return games.get(game_id)
    return None


# How long a game will take

_GAMES_TO_LEARN_FROM = 10
_FIRST_GUESS = Timing(turns=20, seconds=20 * 14)
_FADING = 0.7  # what a game counts for, against the one after it
# A game that was tapped through without cards must not promise one of no minutes.
_FASTEST, _SLOWEST = 4, 90


class Pace(NamedTuple):
    """How long a turn takes at this table."""

    seconds_a_turn: float

    def minutes(self, turns: float) -> float:
        """Return how long this many turns take."""
        return turns * self.seconds_a_turn / 60

    def minutes_with(self, cards_each: int, rules: HouseRules) -> float:
        """Return how long an even game of this many cards takes."""
        return self.minutes(pace.expected_turns(cards_each, cards_each, rules))


def pace_from(latest_first: Sequence[Timing]) -> Pace:
    """Work out a pace. A first guess counts as the oldest game, so no short one decides alone."""
    turns = seconds = 0.0
    for age, game in enumerate([*latest_first, _FIRST_GUESS]):
        weight = game.turns * _FADING**age
        turns += weight
        seconds += weight * min(max(game.seconds / game.turns, _FASTEST), _SLOWEST)
    return Pace(seconds / turns)


def pace_of_family(db: Connection) -> Pace:
    """Return the pace of the household's latest games."""
    return pace_from(store.timings(db, D20.name, most=_GAMES_TO_LEARN_FROM))
