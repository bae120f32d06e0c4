"""Reading a whole deck list. Every line ends up somewhere in the result."""

import re
from collections import Counter
from functools import cache

from companion.cards.catalogue import Catalogue
from companion.cards.database import Category, Database
from companion.cards.decklist import MAX_BYTES, MAX_LINE, TOO_LARGE, details, energy, lines
from companion.cards.decklist.matching import Match, Matcher
from companion.cards.decklist.results import Ambiguous, DeckList, Entry, SetAside, Unknown, merged
from companion.cards.errors import BadDeckList
from companion.cards.index import Index
from companion.cards.printing import Printing
from companion.rules.d20.settings import MAX_DECK_SIZE
from companion.rules.text import decode

_MOST_LOOK_UPS = 300  # five decks' worth, so that no file keeps the server busy
_PLACE = re.compile(r" [A-Z][A-Z\d-]+ [A-Z]*\d+[a-z]?$")
_COUNT_OR_NUMBER = re.compile(r"\D*[a-z] [1-4]")  # "Pikachu 2" could mean either
_NOT_TEXT = (b"PK\x03\x04", b"%PDF", b"\xd0\xcf\x11\xe0", b"\x89PNG", b"\xff\xd8\xff", b"{\\rtf")

_Outcome = Entry | Ambiguous | SetAside | Unknown


def read(content: bytes | str, catalogue: Catalogue, most_lines: int | None = None) -> DeckList:
    """Read an uploaded file or pasted text. Raises BadDeckList or NoCatalogue.

    Past `most_lines` that could be cards, it is refused before any is looked up.
    """
    size = len(content.encode(errors="replace") if isinstance(content, str) else content)
    if size > MAX_BYTES:
        raise BadDeckList(TOO_LARGE)
    if isinstance(content, bytes) and content.startswith(_NOT_TEXT):
        raise BadDeckList("That file is not plain text. Save the list as .txt, or paste it.")
    text = content if isinstance(content, str) else decode(content)
    if most_lines and lines.has_more_cards_than(most_lines, text):
        raise BadDeckList(f"That list has over {most_lines} lines. Is this one deck?")
    text_lines = lines.split(text)
    with catalogue.reading() as (database, index):
        reader = _Reader(database, index)
        title = reader.take_title(text_lines)
        return _gather(title, reader.outcomes(text_lines))


def _gather(title: str | None, outcomes: list[_Outcome]) -> DeckList:
    return DeckList(
        title=title,
        cards=merged(each for each in outcomes if isinstance(each, Entry)),
        ambiguous=tuple(each for each in outcomes if isinstance(each, Ambiguous)),
        set_aside=tuple(each for each in outcomes if isinstance(each, SetAside)),
        unknown=tuple(each for each in outcomes if isinstance(each, Unknown)),
    )


class _Reader:
    def __init__(self, database: Database, index: Index) -> None:
        self._index = index
        self._match = cache(Matcher(database, index).match)
        self._printings = cache(database.printings)

    def take_title(self, text_lines: list[str]) -> str | None:
        """Remove and return the first line, if it names the deck rather than a card."""
        places = [place for place, line in enumerate(text_lines) if not lines.is_decoration(line)]
        if len(places) < 2 or len(text_lines[places[0]]) > MAX_LINE:
            return None
        first, *rest = (text_lines[place] for place in places)
        if lines.heading(first):
            return None
        count, card, _ = lines.card_line(first)
        is_counted = count is not None and count <= MAX_DECK_SIZE
        is_card = self._is_understood(first)
        if first.startswith("#"):
            is_title = True
        elif lines.heading(rest[0]) == "Pokemon":
            is_title = not (is_card and is_counted)
        elif is_card:
            # "Charizard ex" is a title where it stands apart, above cards that all have counts.
            is_bare = count is None and bool(self._index.exactly(card))
            is_title = is_bare and places[1] > places[0] + 1 and all(map(_is_counted, rest))
        else:
            is_title = count is None and not re.search(r"\d/\d|\|", first)
            is_title = is_title and any(self._is_understood(line) for line in rest[:5])
        return lines.title(text_lines.pop(places[0])) if is_title else None

    def outcomes(self, text_lines: list[str]) -> list[_Outcome]:
        outcomes: list[_Outcome] = []
        section = None
        copies: Counter[Printing] = Counter()
        for line in text_lines:
            if lines.is_decoration(line):
                section = None if lines.is_total(line) else section
                continue
            if heading := lines.heading(line):
                section = heading
                continue
            outcome = self._outcome(line, section)
            if isinstance(outcome, Entry | Ambiguous):
                card = outcome.printing if isinstance(outcome, Entry) else outcome.candidates[0]
                if copies[card] + outcome.count > MAX_DECK_SIZE:
                    outcome = Unknown(line, f"That makes over {MAX_DECK_SIZE} of one card.")
                else:
                    copies[card] += outcome.count
            outcomes.append(outcome)
        return outcomes

    def _is_understood(self, line: str) -> bool:
        return not isinstance(self._outcome(line, None), Unknown)

    def _outcome(self, line: str, section: Category | None) -> _Outcome:
        if len(line) > MAX_LINE:
            return Unknown(line, "This line is too long to be a card.")
        written_count, card, described = lines.card_line(line)
        count = 1 if written_count is None else written_count
        if not 1 <= count <= MAX_DECK_SIZE:
            return Unknown(line, f"A count must be from 1 to {MAX_DECK_SIZE}.")
        if self._match.cache_info().currsize >= _MOST_LOOK_UPS:
            return Unknown(line, "The list is too long, so this line was not looked up.")
        match = self._match(card)
        if described:
            return self._described(line, count, card, described, match)
        if name := energy.basic_name(card):
            return SetAside(line, name, count, "Energy", not self._is_early_special(name, match))
        # Under these headings an unknown name is a card newer than the catalogue.
        is_plausible = "energy" in card.lower() if section == "Energy" else written_count
        if section in ("Trainer", "Energy") and is_plausible and not match:
            return SetAside(line, _PLACE.sub("", card), count, section)
        if not match:
            return Unknown(line, "No card in the catalogue has this name.")
        if written_count is None and _COUNT_OR_NUMBER.fullmatch(card):
            match = match._replace(is_certain=match.is_certain and bool(self._index.exactly(card)))
        return self._matched(line, count, match)

    def _matched(self, line: str, count: int, match: Match) -> _Outcome:
        best = match.listings[0]
        if best.category != "Pokemon":
            return SetAside(line, best.name, count, best.category)
        candidates = self._printings(tuple(match.listings))
        if match.is_certain and len(candidates) == 1:
            return Entry(candidates[0], count)
        return Ambiguous(line, count, candidates)

    def _described(
        self, line: str, count: int, card: str, described: str, match: Match | None
    ) -> _Outcome:
        is_placed = match and match.is_certain and not self._index.exactly(card)
        originals = self._printings(tuple(match.listings)) if match and is_placed else ()
        # The name as typed, since a pet's name may well hold a comma or a bracket.
        typed = re.fullmatch(rf"{count} (.+?) ?\|.*", line)
        if len(originals) > 1:  # two sets share a code, and the attacks may tell them apart
            originals = tuple(each for each in originals if details.has_attacks(described, each))
        original = originals[0] if len(originals) == 1 else None
        if printing := details.read(described, typed[1] if typed else card, original):
            return Entry(printing, count)
        return Unknown(line, "Write a card of your own like this: 1 Sparky | 60 HP | Nip = 20")

    def _is_early_special(self, name: str, match: Match | None) -> bool:
        if not (match and match.is_certain):
            return False
        dates = (self._index.sets[each.set_id].released for each in match.listings)
        return all(energy.was_special(name, released) for released in dates)


def _is_counted(line: str) -> bool:
    return bool(lines.heading(line)) or lines.card_line(line[:MAX_LINE]).copies is not None
