"""What one line turns out to be."""

import re
from collections.abc import Sequence
from functools import cache
from urllib.parse import quote

from msgspec.structs import replace

from companion.catalogue import languages
from companion.catalogue.database import CardDatabase
from companion.catalogue.index import Index
from companion.catalogue.places import Place, Places
from companion.catalogue.printing import Printing
from companion.decks.decklist import MAX_LINE, details, doubts, energy, leftovers
from companion.decks.decklist.counts import LARGEST_USUAL_COUNT, USUAL_COPIES, CardLine, card_line
from companion.decks.decklist.doubts import Reason
from companion.decks.decklist.lines import Line
from companion.decks.decklist.list_language import ListLanguage
from companion.decks.decklist.matching import LineMatch, Matcher
from companion.decks.decklist.results import Ambiguous, DeckEntry, SetAside, Unknown
from companion.decks.decklist.set_aside import WITH_HP, TrainersAndEnergy
from companion.rules.d20.settings import MAX_DECK_SIZE

_SAMPLE_LINES = 60
_SET_AFTER_A_CARD = re.compile(r"\d+x? [^,;/+&]+\w|[^,;/+&]+ - \w+")

Outcome = DeckEntry | Ambiguous | SetAside | Unknown


class Outcomes:
    """Decides whether a line of one list is a Pokémon, is set aside, or must be asked about."""

    def __init__(self, database: CardDatabase, index: Index, *, is_a_box: bool = False) -> None:
        self._index, self._places = index, Places(database, index)
        self._matcher = Matcher(database, index)
        self.match, self._printing = cache(self._matcher.match), cache(database.printing)
        self._leftovers = leftovers.Leftovers(index, self._places)
        self._others = TrainersAndEnergy(index, self._places, self._matcher, self._leftovers)
        self._has_numbers_first, self._language = False, ListLanguage(database, is_a_box=is_a_box)
        self._fetched, self._numbered = database.by_preference, database.numbered
        self.not_fetched: set[str] = set()  # the languages of cards that became English ones

    def note_language(self, lines: Sequence[Line]) -> None:
        """Note which language the list is in."""
        sample = (card_line(line.text[:MAX_LINE]) for line in lines[:_SAMPLE_LINES])
        self._language.note((each.card, self.match(each.card)) for each in sample)

    def note_numbers_first(self, lines: Sequence[Line]) -> None:
        """Note whether some lines begin with their card's number.

        A small count is then in doubt too.
        """
        sample = (card_line(line.text[:MAX_LINE]) for line in lines[:_SAMPLE_LINES])
        large = (x for x in sample if x.position == "first" and (x.copies or 0) > USUAL_COPIES)
        pokemon = (each for each in large if not energy.is_mentioned(each.card))
        self._has_numbers_first = any(map(self._counts_its_number, pokemon))

    def of(self, line: Line) -> Outcome:
        """Return what a line turns out to be."""
        if len(line.text) > MAX_LINE:
            return Unknown(line.text, doubts.TOO_LONG)
        read = card_line(line.text)
        if trouble := self._trouble_with_count(line, read):
            return Unknown(line.text, trouble, asks_count=True)
        outcome = self._card(line, read)
        doubt = doubts.STRUCK_OUT if "~~" in line.text and not read.details else line.count_doubt
        return _asking_count(outcome, line, doubt) if doubt else outcome

    def is_one_card(self, text: str) -> bool:
        """Say whether it names a card, and nothing else. Its printing or its count may be open."""
        if len(text) > MAX_LINE or (read := card_line(text)).has_two_counts:
            return False
        outcome, match = self._card(Line(text), read), self.match(read.card)
        if isinstance(outcome, Unknown):
            return outcome.asks_count
        if isinstance(outcome, Ambiguous) and outcome.unused:
            return False
        if not match or (isinstance(outcome, SetAside) and outcome.basic_energy):
            return True
        said = match.place.set_name
        may_be_two = " & " in match.listings[0].name or self._index.exactly(said)
        if match.doubt and re.search("[,;]", text) and may_be_two:
            return False  # "Latias, Latios" and "Pikachu, Detective Pikachu"
        if " " not in said and self._index.exactly(said) and not said.startswith("["):
            # MEW and Arceus are sets too.
            is_code = said.isupper() and not text.isupper()
            its_set = map(str.casefold, self._index.sets[match.listings[0].set_id].names)
            # Among cards with counts, a second card would have its own.
            is_its_set = said.casefold() in its_set and bool(_SET_AFTER_A_CARD.fullmatch(text))
            return is_code or (match.is_certain and (bool(match.place.number) or is_its_set))
        return self._places.is_known(match.place) or bool(self._leftovers.new_set(match.place))

    def is_only_a_place(self, text: str) -> bool:
        """Say whether it only says more of the card before it, as "Base Set 58" does."""
        card = card_line(text[:MAX_LINE]).card
        match = self.match(card)
        is_named = not match or self.begins_with_a_card(text)
        return not is_named and not (match and leftovers.unused(card, "", match.place))

    def names_a_card(self, text: str) -> bool:
        """Say whether a card is named anywhere in the text."""
        card = card_line(text).card
        return self.is_one_card(text) or bool(self.match(card) or self._matcher.pokemon_in(card))

    def begins_with_a_card(self, text: str) -> bool:
        """Say whether a card's name comes first, after any count."""
        card = card_line(text[:MAX_LINE]).card
        return bool(self._matcher.first_name(card) or energy.readings(card))

    def begins_with_a_pokemon(self, text: str) -> bool:
        """Say whether a Pokémon's name comes first, after any count."""
        name = self._matcher.first_name(card_line(text[:MAX_LINE]).card)
        return bool(name and self._index.exactly(name)[0].category == "Pokemon")

    def _card(self, line: Line, read: CardLine) -> Outcome:
        if read.details:
            return self._described(line.text, read)
        match = self.match(read.card)
        is_hp_a_set = match and match.place.set_name.upper() == "HP" and WITH_HP.search(read.card)
        if is_hp_a_set and not self._matcher.first_name(read.card):
            return Unknown(line.text, doubts.HOME_MADE)  # Rocky HP 100 is not Holon Phantoms 100
        if aside := self._others.of(line, read, match):
            return aside
        others = self._matcher.pokemon_in(
            self._leftovers.of(line, read.card, match) if match else read.card
        )
        if len(others) + bool(match) > 1:
            return Unknown(line.text, doubts.SEVERAL_CARDS)
        if match := match or self._in_an_unknown_set(read.card) or next(iter(others), None):
            return self._pokemon(line, read, match)
        return Unknown(line.text, doubts.about_a_line(self._matcher.first_name(read.card)))

    def _in_an_unknown_set(self, card: str) -> LineMatch | None:
        found = leftovers.BRACKETED.search(card)
        match = self.match(leftovers.BRACKETED.sub("", card)) if found else None
        if not (found and match and match.listings[0].category == "Pokemon"):
            return None
        return match._replace(doubt=doubts.about_a_place("", Place(found[0]), is_set_known=False))

    def _pokemon(self, line: Line, read: CardLine, match: LineMatch) -> DeckEntry | Ambiguous:
        count, candidates = read.copies or 1, self._printings(match)
        if match.language and match.language not in self._fetched:
            self.not_fetched.add(match.language)
        if unused := self._leftovers.of(line, read.card, match) or _stray_number(read, match):
            doubt = doubts.UNUSED.about(words=unused)
            asks_count = leftovers.may_be_a_count(unused) or self._may_end_in_a_count(read, match)
            return Ambiguous(line.text, count, candidates, doubt, unused, asks_count)
        if self._may_end_in_a_count(read, match):
            before, _, last = read.card.rpartition(" ")
            # If its number is a count, the words before it say which printings can be meant.
            others = (self.match(before) or match).listings
            listings = [*match.listings, *others] if match.place.number else others
            candidates = self._printings(match._replace(listings=list(dict.fromkeys(listings))))
            doubt = doubts.NUMBER_OR_COUNT.about(number=last)
            return Ambiguous(line.text, count, candidates, doubt, asks_count=True)
        if len(candidates) == 1 and match.is_certain:
            return DeckEntry(candidates[0], count)
        return Ambiguous(line.text, count, candidates, match.doubt)

    def _trouble_with_count(self, line: Line, read: CardLine) -> Reason:
        if line.lacks_count:
            return doubts.NO_COUNT
        if read.has_two_counts:
            return doubts.TWO_COUNTS
        if read.copies is not None and not 1 <= read.copies <= MAX_DECK_SIZE:
            return doubts.ODD_COUNT.about(number=MAX_DECK_SIZE)
        is_usual = read.position == "first" and (read.copies or 0) <= USUAL_COPIES
        is_usual = is_usual or (read.position == "first" and bool(energy.readings(read.card)))
        if (self._has_numbers_first or not is_usual) and self._counts_its_number(read):
            return doubts.NUMBER_OR_COUNT.about(number=read.copies)
        return ""

    def _counts_its_number(self, read: CardLine) -> bool:
        """As "40 Raichu Next Destinies" does."""
        if read.position == "marked" or read.details:
            return False
        if (match := self.match(read.card)) and match.place.number:
            return False
        numbered = self.match(f"{read.card} #{read.copies}") if match else None
        if not (numbered and numbered.is_certain):
            return False
        is_odd = self._has_numbers_first or (read.copies or 0) > LARGEST_USUAL_COUNT
        return bool(numbered.place.set_name) or (is_odd and not energy.readings(read.card))

    def _may_end_in_a_count(self, read: CardLine, match: LineMatch) -> bool:
        """As "Pikachu 2" may. A number that fits the set before it is the card's."""
        before, _, last = read.card.rpartition(" ")
        if not last.isdecimal() or last.startswith("0"):
            return False
        is_digit = len(last) == 1
        if last != match.place.number:  # Pikachu ex 2 is hardly the Pikachu of the set ex2
            is_set = match.place.set_name.endswith(f" {last}")
            return is_digit and is_set and bool(self._index.exactly(before))
        if read.copies is not None:
            return is_digit and match.doubt != "" and not match.place.set_name
        if match.is_certain:
            return is_digit and (not match.place.set_name or bool(self._index.exactly(before)))
        is_hp = match.doubt == doubts.NUMBER_OR_HP.about(number=last)
        return int(last) <= MAX_DECK_SIZE and not is_hp

    def _described(self, line: str, read: CardLine) -> Outcome:
        # The name as typed, since a pet's name may well hold a comma or a bracket.
        typed = re.fullmatch(rf"{read.copies} (.+?) ?\|.*", line)
        name = typed[1] if typed else read.card
        original = self._foreign_original(name, read.details) or self._original(read)
        if printing := details.read(read.details, name, original):
            return DeckEntry(printing, read.copies or 1)
        return Unknown(line, doubts.BAD_OWN_CARD.about(words="1 Sparky | 60 HP | Nip = 20"))

    def _foreign_original(self, card: str, spelled_out: str) -> Printing | None:
        """For "Glurak base1-4 DE". It goes by the place alone, as the name may be unknown here."""
        placed, language = languages.take_mark(card)
        if language in ("", languages.ENGLISH):
            return None
        name, english = self._named_at_a_place(placed)
        if not (name and english and english.id):
            return None
        known = self._printing(languages.id_in(english.id, language))
        if known and known.name == name:
            return known
        return details.as_exported(english, language, name, spelled_out)

    def _named_at_a_place(self, text: str) -> tuple[str, Printing | None]:
        """A name, and the one Pokémon with the id, or the set's code and number, that follows."""
        name, _, last = text.rpartition(" ")
        if card := self._printing(quote(last, safe="!")):
            return name, card
        name, _, code = name.rpartition(" ")
        there = self._places.fitting(self._numbered(last), Place(code, last))
        return name, self._printing(there[0].id) if len(there) == 1 else None

    def _original(self, read: CardLine) -> Printing | None:
        match = self.match(read.card)
        is_placed = match and match.is_certain and match.place.set_name and match.place.number
        originals = self._printings(match) if match and is_placed else ()
        if len(originals) > 1:  # two sets share a code, and the attacks may tell them apart
            originals = tuple(each for each in originals if details.has_attacks(read.details, each))
        if len(originals) != 1:
            return None
        # "Robot XY 2" is a card of their own.
        is_named = read.card.casefold().startswith(card_line(originals[0].name).card.casefold())
        return originals[0] if is_named else None

    def _printings(self, match: LineMatch) -> tuple[Printing, ...]:
        return tuple(
            filter(None, (self._printing(each.id) for each in self._language.cards(match)))
        )


def _stray_number(read: CardLine, match: LineMatch) -> str:
    """A number before the name that is not the card's, as in "2 3 Pikachu"."""
    number = match.place.number
    return number if match.doubt and number.isdecimal() and read.card.startswith(number) else ""


def _asking_count(outcome: Outcome, line: Line, doubt: Reason) -> Outcome:
    if isinstance(outcome, DeckEntry) and outcome.printing.id and "|" not in line.text:
        return Ambiguous(line.text, outcome.count, (outcome.printing,), doubt, asks_count=True)
    if isinstance(outcome, Ambiguous):
        return replace(outcome, doubt=doubt, asks_count=True)
    reason = outcome.reason if isinstance(outcome, Unknown) else doubt
    return Unknown(line.text, reason, asks_count=True)
