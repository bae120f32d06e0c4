"""A list's title, and the headings under which people sort cards: kinds, types, stages, sets."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

from companion.catalogue import spelling
from companion.catalogue.index import Index
from companion.catalogue.printing import Category
from companion.decks.decklist import MAX_LINE, doubts, energy, lines, ticks
from companion.decks.decklist.counts import card_line
from companion.decks.decklist.lines import Line
from companion.decks.decklist.outcomes import Outcomes
from companion.decks.decklist.results import Ambiguous, DeckEntry, SetAside, Unknown
from companion.decks.decklist.splitting import Splitter
from companion.rules.d20.settings import MAX_DECK_SIZE

_FILLERS = frozenset(
    """
    type types pokemon pokemons card cards my and ones
    typ tipo carte cartes karten cartas mes meine mis et und de
    """.split()  # noqa: SIM905
)
_KINDS = frozenset(
    """
    colorless colourless normal dragon ice rock ground poison ghost bug flying plant
    basic basics baby babies stage1 stage2 evolution evolutions evolved legendary legendaries
    holo holos rare rares common commons uncommon uncommons other others
    incolore farblos incoloro incolor drache drago dragao legendaires legendare legendarios
    autres andere otros altri outros
    """.split()  # noqa: SIM905
)
_STAGE = re.compile(r"(?<=stage) (?=[12])", re.I)
_SIZE = re.compile(r"(?:[ :=–-]+|[ :]*\()(\d{1,3})(?: cards?)?\)?:?$")
_LABELLED = re.compile(r"(?P<label>[^:|#][^:|]{2,60}): (?P<cards>[^|]+)")
_HAD = re.compile(r"(?:cards)?(?:i|we)?(?:have|got|own|owned|collected)|jai|habeich|tengo|tenho")
_LONGEST = 80

_TITLE_LABEL = re.compile(r"^(?:deck(?: name)?|name|title|nom|titre|titel|baraja|mazo) ?: ", re.I)
_TITLE_MARK = re.compile(r"#(?![A-Z]{0,4}\d)")  # but #58 is a card's number
_OF_A_TITLE = re.compile(
    r"deck\b|\b(?:cards|list|collection|binder|team$|favou?rites|cartes|liste|classeur|karten"
    r"|sammlung|cartas|lista|colección|baraja|mazo|collezione|mazzo|coleção|baralho)\b",
    re.I,
)
_OF_A_CARD = re.compile(r"\d/\d|\||\d ?(?:hp|pv|kp|ps)\b| [A-Z]{2,4} \d{1,3}$", re.I)


class Headings:
    """Finds a list's headings, and applies them to the cards below."""

    def __init__(self, index: Index, outcomes: Outcomes) -> None:
        self._index, self._outcomes = index, outcomes

    def on_own_lines(self, texts: Iterable[str]) -> Iterator[str]:
        """Make two lines of a heading and its cards, as in "Fire: 2 Vulpix"."""
        for text in texts:
            found = _LABELLED.fullmatch(text)
            if found and self._is_label(found["label"], found["cards"]):
                yield from (f"{found['label']}:", found["cards"])
            else:
                yield text

    def is_heading(self, text: str) -> bool:
        """Say whether the text names a kind of card or a set."""
        return len(text) <= _LONGEST and (_is_kind(text) or bool(self._set(text)))

    def cards(self, every: Sequence[Line]) -> Iterator[Line]:
        """Yield the lines that could be cards, each with what its headings say of it."""
        section: Category | None = None
        set_name = ""
        wish: doubts.Reason = ""
        for place, line in enumerate(every):
            text = line.text
            if lines.is_decoration(text):
                section = None if lines.is_total(text) else section
            elif (found := lines.heading(text)) and not self._counts_energy(every, place):
                section, set_name = found, ""
            elif (is_had := self._says_had(text)) is not None:
                wish = "" if is_had else doubts.UNDER_A_WISH.about(words=text.strip("#*: "))
            elif found_set := self._set(text):
                set_name = found_set
            elif self._heads_a_kind(every, place, section):
                section = None
            else:
                yield line._replace(
                    section=line.section or section,
                    set_name=set_name,
                    count_doubt=line.count_doubt or wish,
                )

    def in_its_set(self, line: Line) -> Line:
        """Add its heading's set to a line, if that settles which printing it means."""
        outcome = self._outcomes.of(line) if line.set_name else None
        if not isinstance(outcome, Ambiguous) or outcome.doubt:
            return line
        read = card_line(line.text)
        count = f"{read.copies}{'' if read.position == 'first' else 'x'} " if read.copies else ""
        card = f"{read.card} [{line.set_name}]"
        match = self._outcomes.match(card)
        return line._replace(text=count + card) if match and match.is_certain else line

    def _is_label(self, label: str, cards: str) -> bool:
        if not self._outcomes.begins_with_a_card(cards) or self._index.exactly(label + cards):
            return False
        if lines.heading(label) or self.is_heading(label) or self._says_had(label) is not None:
            return True
        # "Deck: Pikachu" is a title, and "Type: Null" a card.
        is_a_list = "," in cards or card_line(cards[:MAX_LINE]).copies is not None
        whole = f"{label}: {cards}"
        has_digits = any(map(str.isdecimal, label))
        return is_a_list and not (has_digits or self._outcomes.begins_with_a_card(whole))

    def _says_had(self, text: str) -> bool | None:
        """For a heading such as "Have" or "Wanted"."""
        if ticks.is_a_wish(text):
            return False
        return True if _HAD.fullmatch(spelling.key(text[:_LONGEST])) else None

    def _set(self, text: str) -> str:
        for name in (text, _SIZE.sub("", text)) if len(text) <= _LONGEST else ():
            is_sized = name != text and not text.endswith(")")  # Jungle 60 is a card
            ids = self._index.sets_called(name)
            # Only a name will do. Codes and ids turn up by chance.
            named = [called for each in ids for called in self._index.sets[each].names]
            key = spelling.key(name)
            named = [each for each in named if key in spelling.key(each) or " " in name]
            if named and not (is_sized or _is_kind(name) or self._index.exactly(name)):
                return min(named, key=lambda each: (spelling.key(each) != key, each))
        return ""

    def _counts_energy(self, every: Sequence[Line], place: int) -> bool:
        """With no Energy below it, "Energy 10" is ten cards."""
        text = every[place].text
        if lines.heading(text) != "Energy" or not re.search("[1-9]", text):
            return False
        below = (each.text for each in every[place + 1 : place + 5])
        first = next((each for each in below if not lines.is_decoration(each)), None)
        if first is None or self._outcomes.begins_with_a_pokemon(first):
            return not (first and energy.is_mentioned(first))
        return lines.heading(first) in ("Pokemon", "Trainer")

    def _heads_a_kind(self, every: Sequence[Line], place: int, section: Category | None) -> bool:
        """A type alone may also be so much Energy."""
        text = every[place].text
        if len(text) > _LONGEST:
            return False
        size = None if _is_kind(text) else _SIZE.search(text)
        if not _is_kind(text[: size.start()] if size else text):
            return False
        if not energy.readings(card_line(text).card) or (not size and section != "Energy"):
            return True
        below = (each.text for each in every[place + 1 : place + 62] if each.text)
        group = list(takewhile(self._outcomes.begins_with_a_pokemon, below))
        copies = sum(card_line(each[:MAX_LINE]).copies or 1 for each in group)
        if not size:
            return bool(group)
        # "Fire 2" is only a heading where it is set off as one, and adds up.
        is_set_off = text[size.start()] != " " or not text[size.start() + 1].isdecimal()
        return is_set_off and int(size[1]) in (copies, len(group))


def take_title(texts: list[str], outcomes: Outcomes, splitter: Splitter) -> str | None:
    """Remove and return the first line, if it names the deck rather than a card."""
    places = [place for place, text in enumerate(texts) if not lines.is_decoration(text)]
    if len(places) < 2 or len(texts[places[0]]) > MAX_LINE or lines.heading(texts[places[0]]):
        return None
    first, *rest = (texts[place] for place in places)
    is_marked = _TITLE_MARK.match(first) or _TITLE_LABEL.match(first)
    if not (is_marked or lines.heading(rest[0])) and _holds_cards(first, splitter):
        return None
    rest[:1] = [line.text for line in splitter.cards(Line(rest[0]))]
    is_title = is_marked or _is_title(first, rest, places[1] > places[0] + 1, outcomes)
    return plain_title(texts.pop(places[0])) if is_title else None


def plain_title(line: str) -> str:
    """Return a title without its label and decoration."""
    return _TITLE_LABEL.sub("", line.strip("#*=/,;: "))


def _is_kind(text: str) -> bool:
    said = [word for word in spelling.words(_STAGE.sub("", text)) if word not in _FILLERS]
    return bool(said) and all(word in _KINDS or energy.is_type(word) for word in said)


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
    is_set_off = stands_apart or _OF_A_TITLE.search(first)
    if is_set_off and not (any(map(str.isdecimal, first)) or outcomes.names_a_card(first)):
        count = None  # a word such as Otto is only a count before a card
    is_counted = count is not None and count <= MAX_DECK_SIZE
    if lines.heading(rest[0]) == "Pokemon":
        return not is_counted or isinstance(outcome, Unknown)
    is_exact = isinstance(outcome, DeckEntry | SetAside) or (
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
