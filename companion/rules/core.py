"""What the D20 game and the official game have in common: players, moves and standings."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, ClassVar, Generic, Literal, NamedTuple, TypeVar, get_args

from msgspec import Meta, Struct

MAX_PLAYER_NAME = 20
MAX_CARD_NAME = 40
MAX_POINTS = 9990
COMEBACK_CARDS = 3  # these two earn a badge in either game
HERO_KNOCKOUTS = 3

Seat = Annotated[int, Meta(ge=0, le=1)]
PlayerName = Annotated[str, Meta(min_length=1, max_length=MAX_PLAYER_NAME)]
CardName = Annotated[str, Meta(max_length=MAX_CARD_NAME)]
HitPoints = Annotated[int, Meta(ge=1, le=MAX_POINTS)]
Colour = Literal["red", "blue", "green", "purple", "orange", "pink"]
Emblem = Literal["fire", "water", "bolt", "leaf", "star", "moon", "dragon", "cat"]
RobotFace = Literal["robot-1", "robot-2", "robot-3"]  # the weakest first. Records hold none of them
Face = Emblem | RobotFace

COLOURS: tuple[Colour, ...] = get_args(Colour)
EMBLEMS: tuple[Emblem, ...] = get_args(Emblem)
ROBOT_FACES: tuple[RobotFace, ...] = get_args(RobotFace)
SEATS = (0, 1)
T = TypeVar("T")


class IllegalMove(Exception):
    """A move that the rules refuse. The message is for the players to read."""


class Player(Struct, frozen=True, kw_only=True):
    name: PlayerName
    colour: Colour | None = None
    emblem: Emblem | None = None


class Move(Struct, frozen=True, tag_field="do", omit_defaults=True):
    """One line of a game's log. Subclasses name themselves with `tag`."""

    since_format: ClassVar[int] = 1  # the first record format that has it
    is_ending: ClassVar[bool] = False  # it stops the game early, whatever the score


class Standing(Struct, frozen=True):
    """A game in the few numbers that the scoreboard keeps."""

    over: bool
    winner: int | None
    turns: int
    scores: tuple[int, int]  # what each player has left to lose; 0 is beaten
    killshots: tuple[int, int] = (0, 0)


class Variant(NamedTuple):
    """The kind of game that was set up, as far as lists tell games apart."""

    # A "decider" is an official game that decides a tie.
    kind: Literal["classic", "quick", "sized", "quick_score", "official", "decider", "damaged"]
    edition: str | None = None  # of an official game
    size0: int | None = None  # the piles of a "sized" one
    size1: int | None = None


class Chance(Struct, frozen=True):
    """A die or coin that the app may throw for a player: equally likely moves."""

    player: int
    outcomes: tuple[Move, ...]


SettingsT = TypeVar("SettingsT")
StateT = TypeVar("StateT")


@dataclass(frozen=True, eq=False)
class Ruleset(Generic[SettingsT, StateT]):
    """One game's rules, as far as replaying, undo and records need them.

    Its settings are a Struct with a pair of `players` and a `variant`.
    """

    name: str
    settings_type: type[SettingsT]
    move_type: Any  # the union of its moves
    start: Callable[[SettingsT], StateT]
    play: Callable[[StateT, Any], tuple[StateT, tuple[Any, ...]]]  # new state, what happened
    chance: Callable[[StateT], Chance | None]
    standing: Callable[[StateT], Standing]
    summary: Callable[[StateT], dict[str, Any]]  # what `companion replay` prints
    rematch: Callable[[StateT], SettingsT]
    # The player, for a move that is only about their own cards. Both may do that at once.
    owner: Callable[[Move], int | None] = lambda _move: None
    # Whether one tap may make this move and then throw the die.
    leads_to_throw: Callable[[Move], bool] = lambda _move: False
    # The first record format that has a field, by its name, or one value of it, by (name, value).
    since_format: Mapping[str | tuple[str, str], int] = field(default_factory=dict)
    full_summary: Callable[[StateT], dict[str, Any]] | None = None  # from format 2 on


def other(player: int) -> int:
    return 1 - player


def with_one(pair: tuple[T, T], player: int, value: T) -> tuple[T, T]:
    """The pair with one player's half replaced."""
    return (value, pair[1]) if player == 0 else (pair[0], value)


def leader(scores: tuple[int, int]) -> int | None:
    """The player with the higher score, or None when they are level."""
    return None if scores[0] == scores[1] else scores.index(max(scores))
