"""The places where a Pokémon can stand."""

from typing import Literal, get_args

ActiveSlot = Literal["active1", "active2"]
BenchSlot = Literal["bench1", "bench2", "bench3", "bench4", "bench5"]
Slot = Literal[ActiveSlot, BenchSlot]

ACTIVE_SLOTS: tuple[ActiveSlot, ...] = get_args(ActiveSlot)
BENCH_SLOTS: tuple[BenchSlot, ...] = get_args(BenchSlot)
SLOTS: tuple[Slot, ...] = (*ACTIVE_SLOTS, *BENCH_SLOTS)
