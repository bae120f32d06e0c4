"""A game folded from its log: the moves that stand, undo, and the rolls that undo keeps."""

from typing import Any, Self

from msgspec import Struct
from msgspec.structs import replace

from companion.rules.core import Chance, Family, IllegalMove, Move, Standing, with_one


class Undo(Move, frozen=True, tag="undo"):
    """Takes back the last move that stands. Logs hold it; records never do."""


class Step(Struct, frozen=True):
    move: Move
    before: Any
    after: Any
    events: tuple[Any, ...]


class History(Struct, frozen=True):
    family: Family[Any, Any]
    settings: Any
    state: Any
    version: int = 0
    steps: tuple[Step, ...] = ()
    just_undone: Step | None = None
    kept: tuple[tuple[Move, ...], tuple[Move, ...]] = ((), ())  # each player's undone throws

    @classmethod
    def begin(cls, family: Family[Any, Any], settings: Any) -> Self:
        return cls(family, settings, family.start(settings))

    @property
    def standing(self) -> Standing:
        return self.family.standing(self.state)

    def next_throw(self) -> tuple[Move, ...]:
        """What the app's die or coin may show next: just one thing, after an undone throw."""
        chance = self.family.chance(self.state)
        if chance is None:
            raise IllegalMove("There is nothing to roll or flip right now.")
        return self.kept[chance.player][:1] or chance.outcomes

    def then(self, move: Move) -> Self:
        return self._undo() if isinstance(move, Undo) else self._play(move)

    def _play(self, move: Move) -> Self:
        state, events = self.family.play(self.state, move)
        kept = self.kept
        if any(kept) and (chance := self._thrown_by_app(self.state, move)):
            kept = with_one(kept, chance.player, kept[chance.player][1:])
        return replace(
            self,
            state=state,
            version=self.version + 1,
            steps=(*self.steps, Step(move, self.state, state, events)),
            just_undone=None,
            kept=kept,
        )

    def _undo(self) -> Self:
        if not self.steps:
            raise IllegalMove("There is nothing to undo yet.")
        step, kept = self.steps[-1], self.kept
        if chance := self._thrown_by_app(step.before, step.move):
            kept = with_one(kept, chance.player, (step.move, *kept[chance.player]))
        return replace(
            self,
            state=step.before,
            version=self.version + 1,
            steps=self.steps[:-1],
            just_undone=step,
            kept=kept,
        )

    def _thrown_by_app(self, state: Any, move: Move) -> Chance | None:
        chance = self.family.chance(state)
        return chance if chance and move in chance.outcomes else None
