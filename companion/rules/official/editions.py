"""The editions, as the rules in which they differ."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from companion.rules.official.slots import ACTIVE_SLOTS, BENCH_SLOTS, ActiveSlot, BenchSlot, Slot

EditionName = Literal["1999", "2003", "2003-2on2"]
EDITION_LABELS: dict[EditionName, str] = {"1999": "1999", "2003": "2003", "2003-2on2": "2-on-2"}

DECK_SIZE = 60
HAND_SIZE = 7
MAX_PRIZES = 6


class Edition(Struct, frozen=True, kw_only=True):
    name: EditionName
    active_slots: tuple[ActiveSlot, ...]
    bench_slots: tuple[BenchSlot, ...]
    draws_per_mulligan: int
    first_player_draws: bool
    retreats_per_turn: int | None  # None for any number
    confused_retreat_flips: bool
    confusion_damage: int
    confusion_uses_weakness: bool  # and Resistance
    has_burn: bool
    has_supporters_and_stadiums: bool
    has_ex: bool
    has_darkness_and_metal: bool

    @property
    def slots(self) -> tuple[Slot, ...]:
        return (*self.active_slots, *self.bench_slots)


RULES_1999 = Edition(
    name="1999",
    active_slots=ACTIVE_SLOTS[:1],
    bench_slots=BENCH_SLOTS,
    draws_per_mulligan=2,
    first_player_draws=True,
    retreats_per_turn=None,
    confused_retreat_flips=True,
    confusion_damage=20,
    confusion_uses_weakness=True,
    has_burn=False,
    has_supporters_and_stadiums=False,
    has_ex=False,
    has_darkness_and_metal=False,
)
RULES_2003 = replace(
    RULES_1999,
    name="2003",
    draws_per_mulligan=1,
    first_player_draws=False,
    retreats_per_turn=1,
    confused_retreat_flips=False,
    confusion_damage=30,
    confusion_uses_weakness=False,
    has_burn=True,
    has_supporters_and_stadiums=True,
    has_ex=True,
    has_darkness_and_metal=True,
)
TWO_ON_TWO = replace(
    RULES_2003, name="2003-2on2", active_slots=ACTIVE_SLOTS, bench_slots=BENCH_SLOTS[:4]
)

EDITIONS = {edition.name: edition for edition in (RULES_1999, RULES_2003, TWO_ON_TWO)}
