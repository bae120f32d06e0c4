"""Whether a list of cards is a legal deck."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from companion.language import Phrase, phrase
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

_TOO_FEW = phrase("A deck has exactly {size} cards, and this one has {has}. Add {change}.")
_TOO_MANY = phrase("A deck has exactly {size} cards, and this one has {has}. Take out {change}.")
_ONE_STAR = phrase("A deck can have one Pokémon ☆, and this one has {has}: {cards}.")
_ONE_ACE_SPEC = phrase("A deck can have one ACE SPEC card, and this one has {has}: {cards}.")
_ONE_RADIANT = phrase("A deck can have one Radiant Pokémon, and this one has {has}: {cards}.")


class ListedCard(Struct, frozen=True):
    """One line of a list. Several lines, such as two printings, may share a name."""

    name: str
    count: int
    kind: Kind = "other"
    is_ace_spec: bool = False
    id: str | None = None  # the catalogue's
    printed: str = ""  # what findings call a card in another language. Its `name` is English


class Finding(Struct, frozen=True):
    rule: Rule
    count: int
    text: Phrase
    name: str | None = None

    @property
    def is_advice(self) -> bool:
        return self.rule in ("energy", "edition", "special")


def check(entries: Sequence[ListedCard], edition: Edition) -> tuple[Finding, ...]:
    """Broken rules first, then advice."""
    entries = [entry for entry in entries if entry.count > 0]
    limited = _by_name([entry for entry in entries if entry.kind != "basic_energy"], edition)
    findings = (
        *_size(entries),
        *_basic(entries),
        *_copies(limited),
        *_one_of_a_kind(entries, edition),
        *_one_of_a_name(entries, limited, edition),
        *_energy(entries, edition),
        *_later_cards(limited, edition),
        *_maybe_special(entries, edition),
    )
    return tuple(_as_printed(each, entries, edition) for each in findings)


def is_legal(findings: Sequence[Finding]) -> bool:
    return all(finding.is_advice for finding in findings)


def _as_printed(finding: Finding, entries: Sequence[ListedCard], edition: Edition) -> Finding:
    """Call a finding's card by each name that the deck has it under."""
    if not finding.name:
        return finding
    meant = (x for x in entries if identity(x.name, edition) == identity(finding.name, edition))
    names = " / ".join(dict.fromkeys(each.printed or finding.name for each in meant))
    return Finding(finding.rule, finding.count, finding.text.about(card=names), finding.name)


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
        rule = _TOO_FEW if size < DECK_SIZE else _TOO_MANY
        text = rule.about(size=DECK_SIZE, has=size, change=abs(DECK_SIZE - size))
        yield Finding("size", size, text)


def _basic(entries: Sequence[ListedCard]) -> Iterator[Finding]:
    if not any(entry.kind == "basic" for entry in entries):
        yield Finding("basic", 0, phrase("A deck needs at least one Basic Pokémon."))


def _copies(counts: Counter[str]) -> Iterator[Finding]:
    for name, count in counts.items():
        if count > MAX_OF_A_NAME:
            text = phrase(
                "A deck can have {most} cards named {card}, and this one has {has}.",
                most=MAX_OF_A_NAME,
                card=name,
                has=count,
            )
            yield Finding("copies", count, text, name)


def _one_of_a_kind(entries: Sequence[ListedCard], edition: Edition) -> Iterator[Finding]:
    groups = {_ONE_STAR: [each for each in entries if _is_star(each.name)]}
    if edition.has_rule_boxes:
        radiant = [each for each in entries if name_key(each.name).startswith("radiant ")]
        groups[_ONE_ACE_SPEC] = [each for each in entries if each.is_ace_spec]
        groups[_ONE_RADIANT] = radiant
    for rule, group in groups.items():
        if (count := sum(each.count for each in group)) > 1:
            names = ", ".join(dict.fromkeys(each.printed or each.name for each in group))
            yield Finding("only_one", count, rule.about(has=count, cards=names))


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
            text = phrase(
                "A deck can have one {card}, a Prism Star card, and this one has {has}.",
                card=name,
                has=count,
            )
            yield Finding("only_one", count, text, name)
        elif name_key(name) in held & _ONE_OF_A_NAME:
            text = phrase(
                "A deck can have one {card}, and this one has {has}.", card=name, has=count
            )
            yield Finding("only_one", count, text, name)


def _energy(entries: Sequence[ListedCard], edition: Edition) -> Iterator[Finding]:
    count = sum(each.count for each in entries if each.kind in ("basic_energy", "special_energy"))
    if edition.advises_on_energy and count not in ADVISED_ENERGY:
        text = phrase(
            "Most decks work best with {least} to {most} Energy cards, and this one has {has}.",
            least=ADVISED_ENERGY[0],
            most=ADVISED_ENERGY[-1],
            has=count,
        )
        yield Finding("energy", count, text)


def _later_cards(counts: Counter[str], edition: Edition) -> Iterator[Finding]:
    for name, count in counts.items():
        is_known = edition.has_ex if is_ex(without_marks(name)) else edition.has_rule_boxes
        if rule_box(name) and not is_known:
            text = phrase("{card} is newer than these rules.", card=name)
            yield Finding("edition", count, text, name)
        elif name_key(name) in _DARKNESS_AND_METAL and not edition.has_darkness_and_metal:
            text = phrase("In these rules {card} changes no damage.", card=name)
            yield Finding("edition", count, text, name)


def _maybe_special(entries: Sequence[ListedCard], edition: Edition) -> Iterator[Finding]:
    """The basic and the Special card share a name, and a list need not say which it means."""
    basic = [each for each in entries if each.kind == "basic_energy"]
    for name, count in _by_name(basic, edition).items():
        is_in_doubt = edition.has_darkness_and_metal and name_key(name) in _DARKNESS_AND_METAL
        if is_in_doubt and count > MAX_OF_A_NAME:
            text = phrase(
                "If your {card} is the Special card, a deck can have only {most}.",
                card=name,
                most=MAX_OF_A_NAME,
            )
            yield Finding("special", count, text, name)
