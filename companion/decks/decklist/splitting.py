"""Cutting a line that names several cards into one line for each."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from companion.catalogue.index import Index
from companion.decks.decklist import MAX_LINE, doubts, energy, leftovers
from companion.decks.decklist.counts import NUMBER_WORDS, USUAL_COPIES, card_line
from companion.decks.decklist.lines import Line
from companion.decks.decklist.outcomes import Outcomes

_BRACKETS = r"\([^()]{0,80}\)|\[[^][]{0,80}\]"
_AND = "(?:and|plus|und|et|(?-i:y|e)|&)"
_SEPARATOR = re.compile(
    rf"{_BRACKETS}|(?P<between> ?[,;+&|•] ?(?:{_AND} )?| (?:{_AND}|[-–—]) "
    r"|(?<!\d) ?/ ?|(?<=\d) / (?=\d+x? \D|[^\W\d]{3})|(?<=\w{3})(?<!prof)\. )",
    re.I,
)
_WORD = re.compile(rf"{_BRACKETS}|\S+")
_COUNT = re.compile(
    rf"(?P<bare>\d{{1,2}})|\d{{1,2}}[x×]|[x×]\d{{1,2}}|{'|'.join(NUMBER_WORDS)}", re.I
)
_LABEL = re.compile(r"\d{1,2}[.)]")
_FOR_ALL = re.compile(r"\b(?:each|both|apiece)\b", re.I)
_DETAILS = re.compile(r"\|.*(?:\bhp|hp\b|\d ?(?:kp|p[vs])\b|\b(?:kp|p[vs]) ?\d|=)", re.I)
_MOST_PIECES_OF_A_CARD = 5
_USUAL_CUTS_IN_A_CARD = 2  # Pikachu - Base Set - 58/102
_MOST_WORDS_IN_A_NAME = 6


class _Name(NamedTuple):
    start: int
    end: int
    category: str


def cards_in_rows(text: str) -> int:
    """Count quickly the cards that share their lines, for the limit."""
    lines = (line for line in text.splitlines() if not _DETAILS.search(line[:MAX_LINE]))
    cuts = (sum(map(bool, _SEPARATOR.findall(line))) for line in lines)
    return sum(count + 1 for count in cuts if count > _USUAL_CUTS_IN_A_CARD)


class Splitter:
    """Cuts lines at separators, and between the names of cards."""

    def __init__(self, index: Index, outcomes: Outcomes) -> None:
        self._index, self._outcomes = index, outcomes
        self._is_one_card = cache(outcomes.is_one_card)

    def cards(self, line: Line) -> list[Line]:
        """Return a line for each card. No word is lost but those that part the cards."""
        if line.is_row or _DETAILS.search(line.text[:MAX_LINE]) or self._is_one(line.text):
            return [line]
        parts: list[str] = []
        for piece in self._between_separators(line.text):
            if parts and self._belongs_to_the_last(piece, line):
                parts[-1] += f", {piece}"
            else:
                parts += self._between_names(piece)
        if len(parts) < 2 or sum(map(self._may_be_a_card, parts)) < 2:
            return [line]
        if _FOR_ALL.search(line.text):
            line = line._replace(count_doubt=doubts.COUNT_FOR_ALL)
        return [self._as_line(part, line) for part in parts]

    def _as_line(self, part: str, whole: Line) -> Line:
        line = whole._replace(text=part)
        # Nobody has just one, so "10 fire and water energy" has a count for both.
        is_shared = energy.basic_name(part) and card_line(whole.text[:MAX_LINE]).copies
        return line._replace(count_doubt=doubts.COUNT_FOR_ALL) if is_shared else line

    def _is_one(self, text: str) -> bool:
        return len(text) <= MAX_LINE and "|" not in text and self._is_one_card(text)

    def _between_separators(self, text: str) -> Iterator[str]:
        """Names and sets hold separators too, so the longest run that is one card stays whole."""
        cuts = [x for x in _SEPARATOR.finditer(text) if x["between"] and not self._joins_a_team(x)]
        starts, ends = [0, *(x.end() for x in cuts)], [*(x.start() for x in cuts), len(text)]
        spans = [(start, end) for start, end in zip(starts, ends, strict=True) if start < end]
        first = 0
        while first < len(spans):
            reach = range(min(first + _MOST_PIECES_OF_A_CARD, len(spans)) - 1, first, -1)
            start = spans[first][0]
            last = next((at for at in reach if self._is_one(text[start : spans[at][1]])), first)
            yield text[start : spans[last][1]]
            first = last + 1

    def _joins_a_team(self, cut: re.Match[str]) -> bool:
        """As the & of "Togetic Eevee & Snorlax GX" does."""
        if cut[0].strip() != "&":
            return False
        before = cut.string[: cut.start()].rsplit(maxsplit=_MOST_WORDS_IN_A_NAME)
        after = cut.string[cut.end() :].split(maxsplit=_MOST_WORDS_IN_A_NAME)
        return any(
            self._index.exactly(" ".join([*before[-left:], "&", *after[:right]]))
            for left in range(1, _MOST_WORDS_IN_A_NAME - 1)
            for right in range(1, _MOST_WORDS_IN_A_NAME - left)
        )

    def _belongs_to_the_last(self, piece: str, line: Line) -> bool:
        """As "twice" or "fire" does."""
        if energy.is_type(piece):
            return line.section != "Energy"
        is_a_count = leftovers.may_be_a_count(piece) and not self._may_be_a_card(piece)
        return is_a_count or self._outcomes.is_only_a_place(piece)

    def _may_be_a_card(self, text: str) -> bool:
        if len(text) > MAX_LINE:
            return False
        read = card_line(text)
        is_counted = read.copies is not None and len(read.card) > 2
        is_counted = is_counted and not leftovers.may_be_a_count(read.card)
        is_counted = is_counted and not read.card.lower().startswith("of ")  # two of them
        return is_counted or self._outcomes.names_a_card(text)

    def _between_names(self, text: str) -> list[str]:
        """For "2 Pikachu 1 Eevee". It stays whole unless every part is clearly one card."""
        if (
            len(text) > MAX_LINE
            or self._is_one(text)
            or not self._outcomes.begins_with_a_card(text)
        ):
            return [text]
        words = _WORD.findall(text)
        names = list(self._names(words))
        cuts = [self._cut(words, names, *pair) for pair in pairwise(names)]
        if not cuts or None in cuts:
            return [text]
        parts = [" ".join(words[start:end]) for start, end in pairwise([0, *cuts, len(words)])]
        return parts if all(map(self._is_one, parts)) else [text]

    def _names(self, words: list[str]) -> Iterator[_Name]:
        done = 0
        for start, word in enumerate(words):
            is_set_code = word == "MEW" and not "".join(words).isupper()
            if start < done or is_set_code or not word[0].isalpha():
                continue
            for end in range(min(start + _MOST_WORDS_IN_A_NAME, len(words)), start, -1):
                if category := self._category(words[start:end]):
                    yield _Name(start, end, category)
                    done = end
                    break

    def _category(self, words: list[str]) -> str | None:
        if words[-1].isdecimal():  # the 2 of "Porygon 2" may be the next card's count
            return None
        text = " ".join(words)
        if names := self._index.exactly(text):
            return names[0].category
        return "Energy" if energy.basic_name(text) else None

    def _cut(self, words: list[str], names: list[_Name], one: _Name, other: _Name) -> int | None:
        """Where the other card begins. None if a number could belong to either."""
        gap = words[one.end : other.start]
        if not gap:  # "Misty Staryu" is no Trainer beside a Pokémon
            return other.start if one.category == other.category == "Pokemon" else None
        if _LABEL.fullmatch(gap[-1]) and _LABEL.fullmatch(words[0]):
            return other.start - 1
        is_spaced = gap[-1] in ("x", "×") and len(gap) > 1  # 2 x Eevee
        start = other.start - 1 - is_spaced
        if not (count := _COUNT.fullmatch("".join(words[start : other.start]))):
            return other.start
        if not any(map(_COUNT.fullmatch, words[: names[0].start])):
            is_last_counted = bool(_COUNT.fullmatch(words[-1])) or words[-1].isdecimal()
            if is_last_counted or count[0][0] in "x×":
                return other.start
            return None if count["bare"] else start
        if not count["bare"]:
            return start
        match = self._outcomes.match(" ".join(words[one.start : other.start]))
        is_its_number = match and match.is_certain and match.place.set_name
        is_usual = int(count["bare"]) <= USUAL_COPIES or other.category == "Energy"
        if is_its_number:
            return None if is_usual else other.start
        return start if is_usual or len(count["bare"]) == 1 else None
