"""Whether a list of cards is a legal deck."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from companion.rules.official.editions import DECK_SIZE, Edition
from companion.rules.official.names import identity, is_ex, name_key, rule_box, without_marks

MAX_OF_A_NAME = 4
ADVISED_ENERGY = range(20, 31)

# "basic" includes Baby Pokémon, and "other" is an Evolution or a Trainer.
Kind = Literal["basic", "basic_energy", "special_energy", "other"]
Rule = Literal["size", "basic", "copies", "energy", "edition", "special", "only_one"]

_DARKNESS_AND_METAL = ("darkness energy", "metal energy")
_PRISM_STAR = ("◇", "{*}", "prism star")
_STAR = ("☆", "★", " star")
# Each prints that a deck may hold one of it. The Shining Pokémon of 2017 do not.
_ONE_OF_A_NAME = frozenset(
    {
        "miracle energy",
        "shining celebi",
        "shining charizard",
        "shining gyarados",
        "shining kabutops",
        "shining magikarp",
        "shining mewtwo",
        "shining noctowl",
        "shining raichu",
        "shining steelix",
        "shining tyranitar",
    }
)
_SHINING_CELEBI_OF_2017 = "smp-SM79"


class ListedCard(Struct, frozen=True):
    """One line of a list. Several lines, such as two printings, may share a name."""

    name: str
    count: int
    kind: Kind = "other"
    is_ace_spec: bool = False
    id: str | None = None  # the catalogue's


class Finding(Struct, frozen=True):
    rule: Rule
    count: int
    text: str
    name: str | None = None

    @property
    def is_advice(self) -> bool:
        return self.rule in ("energy", "edition", "special")


def check(entries: Sequence[ListedCard], edition: Edition) -> tuple[Finding, ...]:
    """Broken rules first, then advice."""
    entries = [entry for entry in entries if entry.count > 0]
    limited = _by_name([entry for entry in entries if entry.kind != "basic_energy"], edition)
    return (
        *_size(entries),
        *_basic(entries),
        *_copies(limited),
        *_one_of_a_kind(entries, edition),
        *_one_of_a_name(entries, limited, edition),
        *_energy(entries, edition),
        *_later_cards(limited, edition),
        *_maybe_special(entries, edition),
    )


def is_legal(findings: Sequence[Finding]) -> bool:
    return all(finding.is_advice for finding in findings)


def _by_name(entries: Sequence[ListedCard], edition: Edition) -> Counter[str]:
    """Counts under the spelling with which each name first appears."""
    spellings: dict[str, str] = {}
    counts: Counter[str] = Counter()
    for entry in entries:
        spelling = without_marks(entry.name) if edition.has_rule_boxes else entry.name
        counts[spellings.setdefault(identity(entry.name, edition), spelling)] += entry.count
    return counts


def _size(entries: Sequence[ListedCard]) -> Iterator[Finding]:
    size = sum(entry.count for entry in entries)
    if size != DECK_SIZE:
        fix = f"Add {DECK_SIZE - size}" if size < DECK_SIZE else f"Take out {size - DECK_SIZE}"
        text = f"A deck has exactly {DECK_SIZE} cards, and this one has {size}. {fix}."
        yield Finding("size", size, text)


def _basic(entries: Sequence[ListedCard]) -> Iterator[Finding]:
    if not any(entry.kind == "basic" for entry in entries):
        yield Finding("basic", 0, "A deck needs at least one Basic Pokémon.")


def _copies(counts: Counter[str]) -> Iterator[Finding]:
    for name, count in counts.items():
        if count > MAX_OF_A_NAME:
            text = f"A deck can have {MAX_OF_A_NAME} cards named {name}, and this one has {count}."
            yield Finding("copies", count, text, name)


def _one_of_a_kind(entries: Sequence[ListedCard], edition: Edition) -> Iterator[Finding]:
    groups = {"Pokémon ☆": [each for each in entries if _is_star(each.name)]}
    if edition.has_rule_boxes:
        radiant = [each for each in entries if name_key(each.name).startswith("radiant ")]
        groups["ACE SPEC card"] = [each for each in entries if each.is_ace_spec]
        groups["Radiant Pokémon"] = radiant
    for kind, group in groups.items():
        if (count := sum(each.count for each in group)) > 1:
            names = ", ".join(dict.fromkeys(each.name for each in group))
            text = f"A deck can have one {kind}, and this one has {count}: {names}."
            yield Finding("only_one", count, text)


def _is_star(name: str) -> bool:
    key = name_key(without_marks(name))
    return key.endswith(_STAR) and not key.endswith(_PRISM_STAR)


def _one_of_a_name(
    entries: Sequence[ListedCard], counts: Counter[str], edition: Edition
) -> Iterator[Finding]:
    held = {name_key(each.name) for each in entries if each.id != _SHINING_CELEBI_OF_2017}
    for name, count in counts.items():
        if count == 1:
            continue
        if edition.has_rule_boxes and name_key(name).endswith(_PRISM_STAR):
            text = f"A deck can have one {name}, a Prism Star card, and this one has {count}."
            yield Finding("only_one", count, text, name)
        elif name_key(name) in held & _ONE_OF_A_NAME:
            text = f"A deck can have one {name}, and this one has {count}."
            yield Finding("only_one", count, text, name)


def _energy(entries: Sequence[ListedCard], edition: Edition) -> Iterator[Finding]:
    count = sum(each.count for each in entries if each.kind in ("basic_energy", "special_energy"))
    if edition.advises_on_energy and count not in ADVISED_ENERGY:
        usual = f"{ADVISED_ENERGY[0]} to {ADVISED_ENERGY[-1]}"
        text = f"Most decks work best with {usual} Energy cards, and this one has {count}."
        yield Finding("energy", count, text)


def _later_cards(counts: Counter[str], edition: Edition) -> Iterator[Finding]:
    for name, count in counts.items():
        is_known = edition.has_ex if is_ex(without_marks(name)) else edition.has_rule_boxes
        if rule_box(name) and not is_known:
            yield Finding("edition", count, f"{name} is newer than these rules.", name)
        elif name_key(name) in _DARKNESS_AND_METAL and not edition.has_darkness_and_metal:
            yield Finding("edition", count, f"In these rules {name} changes no damage.", name)


def _maybe_special(entries: Sequence[ListedCard], edition: Edition) -> Iterator[Finding]:
    """The basic and the Special card share a name, and a list need not say which it means."""
    basic = [each for each in entries if each.kind == "basic_energy"]
    for name, count in _by_name(basic, edition).items():
        is_in_doubt = edition.has_darkness_and_metal and name_key(name) in _DARKNESS_AND_METAL
        if is_in_doubt and count > MAX_OF_A_NAME:
            text = f"If your {name} is the Special card, a deck can have only {MAX_OF_A_NAME}."
            yield Finding("special", count, text, name)
