"""What an attack's text says about its damage.

This only fills in the attack's form. The move holds what the players confirmed, so a stored
game never depends on how a text is read.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from companion.rules.official.cards import CardAttack
from companion.rules.official.damage import RULES, Rule

COUNTER = 10

_SYMBOLS = {
    "G": "Grass",
    "R": "Fire",
    "W": "Water",
    "L": "Lightning",
    "P": "Psychic",
    "F": "Fighting",
    "D": "Darkness",
    "M": "Metal",
    "N": "Dragon",
    "Y": "Fairy",
    "C": "Colorless",
    "*": "◇",
}
_SYMBOL = re.compile(r"(?<!Unown )[{\[]([GRWLPFDMNYC*])[}\]]")
_SENTENCE_END = re.compile(r"(?<=[.)])\s+(?=[A-Z(])")

# The patterns below are for one sentence, in lower case.
_FOR_LATER = re.compile(
    r"next turn|between turns|checkup|rest of this game|as long as|instead of \d+ on"
    r"|the attacking pokémon"
)
_DOES_DAMAGE = re.compile(
    r"\b(?:do|does) (?:\d+ (?:more )?damage|\d+ to|damage equal"
    r"|(?:an equal|the same|that) amount of)"
    r"|as this attack|\bcopies\b"
)
_PUTS_COUNTERS = re.compile(
    r"(?:^|, |\b(?:and|may|then) )(?:put|place|move|switch|double) [^.]{0,30}?damage counter"
)
_AT_OWN_SIDE = re.compile(
    r"damage to (?:itself|this pokémon|(?:\d|each) of your (?!op))"
    # Older cards call the attacker by its name, so this lists what is not the attacker.
    r"|put (?:up to )?(?:\d+|as many) damage counters? (?:as you like )?on "
    r"(?!the |your opp|\d of your opp|each|that|those|them|it\b|any|all|both|their)"
)
_AT_THE_BENCH = re.compile(r"\b(?:to|on) (?:(?!\bfor\b|\btimes\b|\bequal\b)[^,])*bench")
_AT_THE_CHOSEN = re.compile(r"\b(?:to|on) (?:that|those|it\b|them|each of th)")
_CHOOSES_ON_THE_BENCH = re.compile(r"(?:choose|for each|has any)[^.]* benched")
_MAY_BE_THE_ACTIVE = re.compile(r"active|defending|switch|other pokémon|including benched")
_THEIRS = r"(?:your? opponent's|their|his or her) (?:other |benched )*pok.mon"
_AT_ANY_OF_THEIRS = re.compile(
    r"(?<!attached )(?<!each damage counter )\b(?:to|on) "
    rf"(?:(?:\w+ of )*{_THEIRS}|(?:each|any) (?!active|defending)(?:\S+ )?pok.mon)"
)
_CHOOSES_ANY_OF_THEIRS = re.compile(rf"(?:choose|for each|has any)[^.]* (?:{_THEIRS}|benched)")
_LEAVES_OUT = re.compile(r"(?:isn't affected by|is not affected by|don't apply) (.*)")
_ABOUT_OTHER_DAMAGE = re.compile(r"for benched|to this damage|itself|\d of your pokémon")
_ONLY_SOMETIMES = re.compile(r"^if .*, and this attack's damage")
_WORDS_FOR: dict[Rule, str] = {
    "weakness": "weakness",
    "resistance": "resistance",
    "metal": "effects on",  # Special Metal Energy is an effect on the defender
}


class Reading(NamedTuple):
    """What an attack's text does, as far as the form needs to know."""

    hurts_defender: bool  # by its text, whatever number it prints
    hurts_bench: bool
    puts_counters: bool  # and does no damage
    left_out: frozenset[Rule]  # of the sum
    is_bench_weak: bool  # Weakness and Resistance apply there for once


def read(attack: CardAttack) -> Reading:
    """Work out where an attack's text puts damage, and which steps of the sum it leaves out."""
    sentences = _sentences(attack)
    text = " ".join(sentences)
    blows = [each for each in _blows(sentences) if not _AT_OWN_SIDE.search(each)]
    at_defender = [each for each in blows if not _is_for_the_bench(each, text)]
    puts_counters = (
        bool(blows)
        and not attack.points
        and not any(map(_DOES_DAMAGE.search, at_defender or blows))
    )
    hurts_bench = any(_may_reach_the_bench(each, text) for each in blows)
    return Reading(
        hurts_defender=bool(at_defender),
        hurts_bench=hurts_bench,
        puts_counters=puts_counters,
        left_out=frozenset(RULES if puts_counters else _left_out(attack, sentences)),
        is_bench_weak=hurts_bench and bool(re.search(r"\. (?:also )?apply weakness", text)),
    )


def in_words(text: str) -> str:
    """Return the text with "Fighting" for the catalogue's "{F}", as most of its cards have it."""
    return _SYMBOL.sub(lambda found: _SYMBOLS[found[1]], text.replace("}{", "} {"))


def _sentences(attack: CardAttack) -> list[str]:
    return [each.lower() for each in _SENTENCE_END.split(attack.effect.replace("’", "'"))]


def _blows(sentences: list[str]) -> Iterator[str]:
    """The sentences that put damage on a Pokémon in this turn."""
    for sentence in sentences:
        is_blow = _DOES_DAMAGE.search(sentence) or _PUTS_COUNTERS.search(sentence)
        if is_blow and not _FOR_LATER.search(sentence):
            yield sentence


def _is_for_the_bench(blow: str, text: str) -> bool:
    if _AT_THE_BENCH.search(blow):
        return not _MAY_BE_THE_ACTIVE.search(blow)
    is_chosen_there = _AT_THE_CHOSEN.search(blow) and _CHOOSES_ON_THE_BENCH.search(text)
    return bool(is_chosen_there) and not _MAY_BE_THE_ACTIVE.search(text)


def _may_reach_the_bench(blow: str, text: str) -> bool:
    is_chosen = _AT_THE_CHOSEN.search(blow) and _CHOOSES_ANY_OF_THEIRS.search(text)
    return bool(is_chosen or _AT_ANY_OF_THEIRS.search(blow) or "for benched" in text)


def _left_out(attack: CardAttack, sentences: list[str]) -> Iterator[Rule]:
    if any("(apply weakness" in each for each in sentences):
        return  # to the defender, so whatever is left out is left out of other damage
    for sentence in sentences:
        found = _LEAVES_OUT.search(sentence)
        if not found or _ABOUT_OTHER_DAMAGE.search(sentence) or _ONLY_SOMETIMES.search(sentence):
            continue
        # Beside a printed number, a remark in brackets is about the damage in the text.
        if attack.points and sentence.startswith("("):
            continue
        yield from (rule for rule, words in _WORDS_FOR.items() if words in found[1])
