"""A game replayed from its log: the moves that stand, undo, and the rolls that undo keeps."""

from collections.abc import Iterable, Sequence
from typing import Any, Generic, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from companion.rules.core import Chance, IllegalMove, Move, Ruleset, Standing, other, with_one

MoveT = TypeVar("MoveT", bound=Move)


class Undo(Move, frozen=True, tag="undo"):
    """Takes back the last tap that stands. Logs hold it; records never do."""


class Together(Move, Generic[MoveT], frozen=True, tag="together"):
    """Moves made by one tap: one version, and one Undo. Records hold them one by one."""

    first: MoveT
    second: MoveT
    third: MoveT | None = None


def followed_by(tap: Move, move: Move) -> Move:
    return replace(tap, third=move) if isinstance(tap, Together) else Together(tap, move)


class Step(Struct, frozen=True):
    move: Move
    before: Any
    after: Any
    events: tuple[Any, ...]
    is_joined: bool = False  # to the step before, by one tap


def _made_by_player(steps: Sequence[Step]) -> Step:
    """The last of these, unless that is an ending which the timer added to a tap."""
    last = steps[-1]
    return steps[-2] if last.is_joined and last.move.is_ending else last


class History(Struct, frozen=True):
    ruleset: Ruleset[Any, Any]
    settings: Any
    state: Any
    version: int = 0
    steps: tuple[Step, ...] = ()
    just_undone: Step | None = None
    kept: tuple[tuple[Move, ...], tuple[Move, ...]] = ((), ())  # each player's undone throws
    moves_since_undo: int = 0

    @classmethod
    def begin(cls, ruleset: Ruleset[Any, Any], settings: Any) -> Self:
        return cls(ruleset, settings, ruleset.start(settings))

    @property
    def standing(self) -> Standing:
        return self.ruleset.standing(self.state)

    @property
    def last_step(self) -> Step | None:
        """The last that a player made."""
        return _made_by_player(self.steps[-2:]) if self.steps else None

    @property
    def last_tap(self) -> tuple[Step, ...]:
        """The steps that the last standing tap made, in order."""
        start = len(self.steps) - 1
        while start > 0 and self.steps[start].is_joined:
            start -= 1
        return self.steps[start:]

    def next_throw(self) -> tuple[Move, ...]:
        """What the app's die or coin may show next: just one thing, after an undone throw."""
        chance = self.ruleset.chance(self.state)
        if chance is None:
            raise IllegalMove("There is nothing to roll or flip right now.")
        return self.kept[chance.player][:1] or chance.outcomes

    def throws_after(self, move: Move) -> tuple[Move, ...]:
        """The same, for a tap that makes a move and then throws."""
        if not self.ruleset.leads_to_throw(move):
            raise IllegalMove("That move cannot come with a roll.")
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
            and self.ruleset.standing(step.before).scores[owner] == self.standing.scores[owner]
            for step in self.steps[-missed:]
        )

    def then(self, move: Move) -> Self:
        return self.after((move,))

    def after(self, log: Iterable[Move]) -> Self:
        """The steps are copied once, however long the log is."""
        steps = list(self.steps)
        history = self
        for move in log:
            if isinstance(move, Undo):
                history = history._undo(steps)
            elif isinstance(move, Together):
                history = history._play(move.first, steps)._play(move.second, steps, is_joined=True)
                if move.third:
                    history = history._play(move.third, steps, is_joined=True)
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

    def _undo(self, steps: list[Step]) -> Self:
        if not steps:
            raise IllegalMove("There is nothing to undo yet.")
        tap, kept = [steps.pop()], self.kept
        while tap[0].is_joined:
            tap.insert(0, steps.pop())
        step = _made_by_player(tap)
        if chance := self._thrown_by_app(step.before, step.move):
            kept = with_one(kept, chance.player, (step.move, *kept[chance.player]))
        step = replace(step, before=tap[0].before)
        return replace(
            self,
            state=step.before,
            version=self.version + 1,
            just_undone=step,
            kept=kept,
            moves_since_undo=0,
        )

    def _thrown_by_app(self, state: Any, move: Move) -> Chance | None:
        chance = self.ruleset.chance(state)
        return chance if chance and move in chance.outcomes else None
