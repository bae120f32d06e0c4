"""A game replayed from its log: the moves that stand, undo, and the rolls that undo keeps."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Annotated, Any, Generic, Self, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from companion.language import phrase
from companion.rules.core import Chance, IllegalMove, Move, Ruleset, Standing, other, with_one

MoveT = TypeVar("MoveT", bound=Move)


class Undo(Move, frozen=True, tag="undo"):
    """Takes back the last tap that stands. Logs hold it; records never do."""

    replies: Annotated[int, Meta(ge=0)] = 0  # the robot's versions since, which go with it


class Opening(Move, Generic[MoveT], frozen=True, tag="opening"):
    """A move that is part of setting the table: no version, no step, and no Undo."""

    move: MoveT


class Together(Move, Generic[MoveT], frozen=True, tag="together"):
    """Moves made by one tap: one version, and one Undo. Records hold them one by one."""

    first: MoveT
    second: MoveT
    third: MoveT | None = None
    more: tuple[MoveT, ...] = ()


def moves_in(tap: Move) -> list[Move]:
    """List the moves of one entry in a log."""
    if not isinstance(tap, Together):
        return [tap]
    return [tap.first, tap.second, *filter(None, [tap.third]), *tap.more]


def as_one_tap(moves: Sequence[Move]) -> Move:
    """Return the entry in a log that makes all these moves."""
    if len(moves) == 1:
        return moves[0]
    return Together(moves[0], moves[1], moves[2] if moves[2:] else None, tuple(moves[3:]))


class Step(Struct, frozen=True):
    move: Move
    before: Any
    after: Any
    events: tuple[Any, ...]
    is_joined: bool = False  # to the step before, by one tap


def taps_in(steps: Sequence[Step]) -> Iterator[Sequence[Step]]:
    """Yield the steps of each tap, beginning with the last tap."""
    end = len(steps)
    for start in reversed(range(end)):
        if not steps[start].is_joined:
            yield steps[start:end]
            end = start


class History(Struct, frozen=True):
    ruleset: Ruleset[Any, Any]
    settings: Any
    state: Any
    version: int = 0
    steps: tuple[Step, ...] = ()
    just_undone: Step | None = None
    kept: tuple[tuple[Move, ...], tuple[Move, ...]] = ((), ())  # each player's undone throws
    moves_since_undo: int = 0
    opening: tuple[Move, ...] = ()

    @classmethod
    def begin(cls, ruleset: Ruleset[Any, Any], settings: Any) -> Self:
        return cls(ruleset, settings, ruleset.start(settings))

    @property
    def standing(self) -> Standing:
        return self.ruleset.standing(self.state)

    @property
    def last_step(self) -> Step | None:
        """The last that a player made."""
        return self._made_by_player(self.last_tap) if self.steps else None

    @property
    def moves(self) -> list[Move]:
        """Those that stand, as a record holds them."""
        return [*self.opening, *(step.move for step in self.steps)]

    @property
    def last_tap(self) -> tuple[Step, ...]:
        """The steps that the last standing tap made, in order."""
        return tuple(next(taps_in(self.steps), ()))

    def next_throw(self) -> tuple[Move, ...]:
        """What the app's die or coin may show next: just one thing, after an undone throw."""
        chance = self.ruleset.chance(self.state)
        if chance is None:
            raise IllegalMove(phrase("There is nothing to roll or flip right now."))
        return self.kept[chance.player][:1] or chance.outcomes

    def throws_after(self, move: Move) -> tuple[Move, ...]:
        """The same, for a tap that makes a move and then throws."""
        if not self.ruleset.leads_to_throw(move):
            raise IllegalMove(phrase("That move cannot come with a roll."))
        state, _ = self.ruleset.play(self.state, move)
        return tuple(Together(move, each) for each in replace(self, state=state).next_throw())

    def still_takes(self, move: Move | None, version: int) -> bool:
        """Whether a move that was chosen at this version means now what it meant then.

        It does while one player names or gives up their own card, and the other has only done
        the same.
        """
        missed = self.version - version
        if missed == 0:
            return True
        if move is None or not 0 < missed <= self.moves_since_undo:
            return False
        owner = self.ruleset.owner(move)
        return owner is not None and all(
            self.ruleset.owner(step.move) == other(owner)
            and not step.is_joined
            and self.ruleset.standing(step.before).scores[owner] == self.standing.scores[owner]
            for step in self.steps[-missed:]
        )

    def then(self, move: Move) -> Self:
        return self.after((move,))

    def joined_by(self, moves: Iterable[Move]) -> Self:
        """Make further moves as part of the last tap."""
        steps, history = list(self.steps), self
        for move in moves:
            history = history._play(move, steps, is_joined=True)
        return replace(history, steps=tuple(steps))

    def after(self, log: Iterable[Move]) -> Self:
        """The steps are copied once, however long the log is."""
        steps = list(self.steps)
        history = self
        for move in log:
            if isinstance(move, Undo):
                history = history._undo(steps, move.replies)
            elif isinstance(move, Opening):
                history = history._open(move.move)
            elif isinstance(move, Together):
                for place, each in enumerate(moves_in(move)):
                    history = history._play(each, steps, is_joined=place > 0)
            else:
                history = history._play(move, steps)
        return replace(history, steps=tuple(steps))

    def _play(self, move: Move, steps: list[Step], *, is_joined: bool = False) -> Self:
        state, events = self.ruleset.play(self.state, move)
        kept = self.kept
        if any(kept) and (chance := self._thrown_by_app(self.state, move)):
            kept = with_one(kept, chance.player, kept[chance.player][1:])
        steps.append(Step(move, self.state, state, events, is_joined))
        taps = 0 if is_joined else 1
        return replace(
            self,
            state=state,
            version=self.version + taps,
            just_undone=None,
            kept=kept,
            moves_since_undo=self.moves_since_undo + taps,
        )

    def _open(self, move: Move) -> Self:
        if self.version:
            raise IllegalMove(phrase("The game has begun."))
        state, _ = self.ruleset.play(self.state, move)
        return replace(self, state=state, opening=(*self.opening, move))

    def _undo(self, steps: list[Step], replies: int) -> Self:
        tap = next(islice(taps_in(steps), min(replies, len(steps)), None), None)
        if not tap:
            raise IllegalMove(phrase("There is nothing to undo yet."))
        kept, undone = self.kept, None
        while undone is not tap[0]:
            undone = steps.pop()
            if chance := self._thrown_by_app(undone.before, undone.move):
                kept = with_one(kept, chance.player, (undone.move, *kept[chance.player]))
        return replace(
            self,
            state=tap[0].before,
            version=self.version + 1,
            just_undone=replace(self._made_by_player(tap), before=tap[0].before, after=self.state),
            kept=kept,
            moves_since_undo=0,
        )

    def _made_by_player(self, tap: Sequence[Step]) -> Step:
        """A tap's last step, but for what the app added: the robot's new card, or an ending."""
        for step in reversed(tap[1:]):
            if not step.move.is_ending and self.ruleset.owner(step.move) is None:
                return step
        return tap[0]

    def _thrown_by_app(self, state: Any, move: Move) -> Chance | None:
        chance = self.ruleset.chance(state)
        return chance if chance and move in chance.outcomes else None
