"""What a bare number means, where one line cannot tell but the whole list does."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from companion.decks.decklist import MAX_LINE, doubts, energy
from companion.decks.decklist.counts import LARGEST_USUAL_COUNT, RUN_THAT_PROVES, card_line
from companion.decks.decklist.lines import Line
from companion.decks.decklist.outcomes import Outcomes

_LEADING = re.compile(
    r"(?:[-*•] )?[#(]?(?P<number>\d{1,4})(?:(?P<dot>[.)](?!\d) ?)|:? (?:[-–] )?)"
    r"(?![x×*] |/|(?:hp|pv|kp|ps)\b)(?P<card>.+)",
    re.I,
)
_CARD_NUMBER = re.compile(r"0\d\d")
_WHOLE_NUMBER = re.compile(r"\d/\d")
_TRAILING = re.compile(r"(?P<card>.+) (?P<number>\d{1,3})")
# By itself, "Eevee - 12" is taken for the card's number.
_SET_OFF = re.compile(r"(?:[:=] ?| [-–—] |\()[1-5]\d\)?$")
_RUN_IN_DOUBT = 3


def without_running_numbers(lines: Sequence[Line], totals: set[int]) -> list[Line]:
    """Drop numbers that only number the lines, as in "1 Onix, 2 Abra, 3 Mew…".

    `totals` are those that the list states. Numbers that add up to one are counts.
    """
    found = {at: start for at, line in enumerate(lines) if (start := _leading(line))}
    numbers = {at: int(start["number"]) for at, start in found.items()}
    if not found or sum(numbers.values()) in totals:
        return list(lines)
    runs = _runs(numbers)
    has_other_counts = any(_is_counted(start["card"]) for start in found.values())
    # Only Energy comes by five and more, so its numbers prove nothing.
    others = (at for at, start in found.items() if not energy.is_mentioned(start["card"]))
    is_unusual = has_other_counts or any(numbers[at] >= RUN_THAT_PROVES for at in others)
    is_sure = is_unusual and _is_numbering(runs, numbers, has_other_counts=has_other_counts)
    # Three lines may well have these counts, under a deck list's headings or written out in full.
    is_in_full = all(_WHOLE_NUMBER.search(line.text) for line in lines)
    least = _RUN_IN_DOUBT + (is_in_full or any(line.section for line in lines))
    is_all_runs = len(found) == len(lines) and all(
        numbers[run[0]] == 1 and len(run) >= least for run in runs
    )
    read = list(lines)
    for run in runs:
        is_doubted = is_sure or is_all_runs or len(run) >= RUN_THAT_PROVES
        for at in run:
            line, start = lines[at], found[at]
            if len(run) > 1 and (is_sure or start["dot"]):
                read[at] = line._replace(text=start["card"])
            elif (
                numbers[at] == 1
                or line.text.startswith("#")
                or (start["dot"] and _is_in_order(numbers))
            ):
                continue
            elif is_doubted or start["dot"]:
                # From four lines on, numbering is the likelier.
                text = start["card"] if len(run) > _RUN_IN_DOUBT else line.text
                doubt = doubts.LINE_OR_COUNT.about(number=numbers[at])
                read[at] = line._replace(text=text, count_doubt=doubt)
    return read


def _is_numbering(
    runs: list[list[int]], numbers: dict[int, int], *, has_other_counts: bool
) -> bool:
    """It may begin anywhere, skip a line that was deleted, and begin again under a heading."""
    in_runs = sum(len(run) for run in runs if len(run) > 1)
    if in_runs < 0.75 * len(numbers):
        return False
    if has_other_counts and len(runs) == 1:
        return True
    high = (run for run in runs if len(run) >= _RUN_IN_DOUBT and numbers[run[-1]] > RUN_THAT_PROVES)
    return any(high) or any(len(run) >= RUN_THAT_PROVES for run in runs)


def _leading(line: Line) -> re.Match[str] | None:
    is_card_number = _CARD_NUMBER.match(line.text) and "/" not in line.text
    if line.is_row or is_card_number or "|" in line.text:
        return None
    return _LEADING.fullmatch(line.text)


def _is_counted(card: str) -> bool:
    return card_line(card[:MAX_LINE]).copies is not None


def _runs(numbers: dict[int, int]) -> list[list[int]]:
    """The places of lines whose numbers rise one by one."""
    runs: list[list[int]] = []
    for at, number in numbers.items():
        if runs and number == numbers[runs[-1][-1]] + 1:
            runs[-1].append(at)
        else:
            runs.append([at])
    return runs


def _is_in_order(numbers: dict[int, int]) -> bool:
    return list(numbers.values()) == sorted(set(numbers.values()))


class _Trailing(NamedTuple):
    card: str
    number: int
    sets: set[str]  # in which the card has this number
    is_placed: bool  # the number also completes a set or a name: Base Set 2, Porygon 2

    @property
    def is_small(self) -> bool:
        return 0 < self.number <= LARGEST_USUAL_COUNT or bool(energy.basic_name(self.card))


def with_trailing_counts(lines: Sequence[Line], outcomes: Outcomes) -> Iterator[Line]:
    """Take last numbers for counts where they fit no card, as in "Onix 2, Abra 3, Mew 1"."""
    found = {at: last for at, line in enumerate(lines) if (last := _trailing(line, outcomes))}
    are_counts = _are_counts(list(found.values())) and len(found) >= sum(
        card_line(line.text[:MAX_LINE]).position == "first" for line in lines
    )
    # "Bulbasaur 1, Ivysaur 2, Venusaur 3…" may be their numbers in the Pokédex.
    runs = _runs({at: last.number for at, last in found.items()})
    is_a_run = len(runs) == 1 and len(found) >= RUN_THAT_PROVES
    has_set_off_counts = any(card_line(x.text[:MAX_LINE]).position == "set off" for x in lines)
    for at, line in enumerate(lines):
        last = found.get(at)
        is_set_off_too = has_set_off_counts and _SET_OFF.search(line.text)
        if not last or not (are_counts or is_set_off_too):
            yield line
        elif last.is_small and not (last.is_placed or is_a_run):
            yield line._replace(text=f"{last.number}x {last.card}")
        else:
            yield line._replace(count_doubt=doubts.NUMBER_OR_COUNT.about(number=last.number))


def _trailing(line: Line, outcomes: Outcomes) -> _Trailing | None:
    if line.is_row or len(line.text) > MAX_LINE:
        return None
    read = card_line(line.text)
    found = _TRAILING.fullmatch(read.card)
    if not found or read.copies is not None or read.details:
        return None
    card, number = found["card"], int(found["number"])
    before, whole = outcomes.match(card), outcomes.match(read.card)
    if before and before.place.set_name.isupper() and not before.place.number:
        return None  # a number follows a set's code
    is_only_a_name = before and before.is_certain and not any(before.place)
    # Pikachu ex 2 is not the Pikachu of the set ex2.
    if not (whole and whole.is_certain) or (is_only_a_name and whole.place.set_name):
        return _Trailing(card, number, set(), is_placed=False)
    is_placed = whole.place.number != found["number"] or bool(before and before.place.set_name)
    return _Trailing(card, number, {each.set_id for each in whole.listings}, is_placed)


def _are_counts(found: list[_Trailing]) -> bool:
    small = [each for each in found if each.is_small and not each.is_placed]
    if len(small) < 2 or 2 * len(small) <= len(found):
        return False
    if not all(each.sets for each in small):
        return True
    if any(each.sets for each in found if not each.is_small):
        return False
    # Well-known Pokémon have had most small numbers, but not all in one set.
    return len(small) >= _RUN_IN_DOUBT and not set.intersection(*(each.sets for each in small))
