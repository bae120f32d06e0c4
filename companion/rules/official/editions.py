"""The places at the table, and the editions as the rules in which they differ."""

from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from companion.language import Phrase, Words, phrase

ActiveSlot = Literal["active1", "active2"]
BenchSlot = Literal["bench1", "bench2", "bench3", "bench4", "bench5"]
Slot = Literal[ActiveSlot, BenchSlot]

ACTIVE_SLOTS: tuple[ActiveSlot, ...] = get_args(ActiveSlot)
BENCH_SLOTS: tuple[BenchSlot, ...] = get_args(BenchSlot)
SLOTS: tuple[Slot, ...] = (*ACTIVE_SLOTS, *BENCH_SLOTS)

EditionName = Literal["1999", "2003", "2003-2on2", "2025"]
EDITION_LABELS: dict[EditionName, Words] = {
    "1999": "1999",
    "2003": "2003",
    "2003-2on2": phrase("2-on-2"),
    "2025": "2025",
}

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
    has_darkness_and_metal: bool  # as Special Energy
    coin_comes_first: bool = False  # before the hands, and its winner chooses who starts
    mulligans_cancel_out: bool = False
    first_turn_is_limited: bool = False  # no attack and no Supporter
    burn_hurts_first: bool = False  # and its coin can cure it
    has_rule_boxes: bool = False  # GX, V, ACE SPEC and the rest, with the rules that they print
    stadium_must_differ: bool = False
    has_tools: bool = False
    has_abilities: bool = False  # which older cards call Powers
    tie_needs_a_lead: bool = False  # in prizes, where Sudden Death has a single prize
    advises_on_energy: bool = True
    most_hp: int = 120  # of the cards of its day
    rare_candy: Phrase = phrase("Pokémon Breeder")
    between_turns: Phrase = phrase("Between turns")
    decider: Phrase = phrase("Sudden Death")
    since_format: int = 1  # of records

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
    most_hp=200,
    rare_candy=phrase("Rare Candy"),
)
TWO_ON_TWO = replace(
    RULES_2003, name="2003-2on2", active_slots=ACTIVE_SLOTS, bench_slots=BENCH_SLOTS[:4]
)
RULES_2025 = replace(
    RULES_2003,
    name="2025",
    first_player_draws=True,
    has_darkness_and_metal=False,
    coin_comes_first=True,
    mulligans_cancel_out=True,
    first_turn_is_limited=True,
    burn_hurts_first=True,
    has_rule_boxes=True,
    stadium_must_differ=True,
    has_tools=True,
    has_abilities=True,
    tie_needs_a_lead=True,
    advises_on_energy=False,
    most_hp=380,
    between_turns=phrase("Pokémon Checkup"),
    decider=phrase("Tiebreaker"),
    since_format=2,
)
TODAY = RULES_2025

EDITIONS = {edition.name: edition for edition in (RULES_1999, RULES_2003, TWO_ON_TWO, RULES_2025)}
