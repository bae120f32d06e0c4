"""Telling a list's title from its first card."""

import re

from companion.decks.decklist import lines, ticks
from companion.decks.decklist.counts import card_line
from companion.decks.decklist.limits import MAX_LINE
from companion.decks.decklist.lines import Line
from companion.decks.decklist.outcomes import Outcomes
from companion.decks.decklist.results import Ambiguous, Entry, SetAside, Unknown
from companion.decks.decklist.splitting import Splitter
from companion.rules.d20.settings import MAX_DECK_SIZE

_LABEL = re.compile(r"^(?:deck(?: name)?|name|title) ?: ", re.I)
_MARK = re.compile(r"#(?![A-Z]{0,4}\d)")  # but #58 is a card's number
_OF_A_TITLE = re.compile(r"deck\b|\b(?:cards|list|collection|binder|team$|favou?rites)\b", re.I)
_OF_A_CARD = re.compile(r"\d/\d|\||\d ?hp\b| [A-Z]{2,4} \d{1,3}$", re.I)


def take(texts: list[str], outcomes: Outcomes, splitter: Splitter) -> str | None:
    """Remove and return the first line, if it names the deck rather than a card."""
    places = [place for place, text in enumerate(texts) if not lines.is_decoration(text)]
    if len(places) < 2 or len(texts[places[0]]) > MAX_LINE or lines.heading(texts[places[0]]):
        return None
    first, *rest = (texts[place] for place in places)
    is_marked = _MARK.match(first) or _LABEL.match(first)
    if not (is_marked or lines.heading(rest[0])) and _holds_cards(first, splitter):
        return None
    rest[:1] = [line.text for line in splitter.cards(Line(rest[0]))]
    is_title = is_marked or _is_title(first, rest, places[1] > places[0] + 1, outcomes)
    return plain(texts.pop(places[0])) if is_title else None


def plain(line: str) -> str:
    return _LABEL.sub("", line.strip("#*=/,;: "))


def _holds_cards(first: str, splitter: Splitter) -> bool:
    """Whether it is ticked, or a row of cards. "Pikachu and Eevee deck" is neither."""
    is_a_row = len(splitter.cards(Line(first))) > 1
    has_list_signs = "," in first or any(map(str.isdecimal, first))
    is_ticked = ticks.without_mark(first) != first
    return is_ticked or (is_a_row and (has_list_signs or not _OF_A_TITLE.search(first)))


def _is_title(first: str, rest: list[str], stands_apart: bool, outcomes: Outcomes) -> bool:
    count, outcome = card_line(first).copies, outcomes.of(Line(first))
    if first.endswith(":") and count is None and isinstance(outcome, Unknown):
        return True
    is_counted = count is not None and count <= MAX_DECK_SIZE
    if lines.heading(rest[0]) == "Pokemon":
        return not is_counted or isinstance(outcome, Unknown)
    is_exact = isinstance(outcome, Entry | SetAside) or (
        isinstance(outcome, Ambiguous) and not outcome.doubt
    )
    if count is not None or (_OF_A_CARD.search(first) and not _OF_A_TITLE.search(first)):
        return False
    if all(isinstance(outcomes.of(Line(text)), Unknown) for text in rest[:5]):
        return False
    if _OF_A_TITLE.search(first) and not is_exact and "/" not in first:
        return True
    # Otherwise it must differ from the lines below. "Charizard ex" must also stand apart.
    is_odd_one_out = all(map(_is_counted, rest))
    if isinstance(outcome, Unknown):
        return stands_apart or is_odd_one_out
    return stands_apart and is_odd_one_out and not any(map(str.isdecimal, first))


def _is_counted(text: str) -> bool:
    return bool(lines.heading(text)) or card_line(text[:MAX_LINE]).copies is not None
