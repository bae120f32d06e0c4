"""What one line turns out to be."""

import re
from collections.abc import Sequence
from functools import cache

from companion.cards import ace_spec
from companion.cards.database import Category, Database
from companion.cards.decklist import MAX_LINE, details, doubts, energy
from companion.cards.decklist.counts import CardLine, card_line
from companion.cards.decklist.lines import Line
from companion.cards.decklist.matching import Match, Matcher
from companion.cards.decklist.results import Ambiguous, Entry, SetAside, Unknown
from companion.cards.index import Index
from companion.cards.places import Places
from companion.cards.printing import Printing
from companion.rules.d20.settings import MAX_DECK_SIZE

_PLACE = re.compile(r"(?: [A-Z][A-Z\d-]+ [A-Z]*\d+[a-z]?| \[.*| #.*)$")
_LAST_DIGITS = re.compile(r"\D+ (\d{1,2})")
_SPECIAL = re.compile(r"^special (?=(?:dark|metal|steel))", re.I)
_BRACKET = re.compile(r" ?[(\[]| - ")
_USUAL_COPIES = 4
_LINES_THAT_SHOW_HABITS = 60

Outcome = Entry | Ambiguous | SetAside | Unknown


class Outcomes:
    def __init__(self, database: Database, index: Index) -> None:
        self._index, self._places = index, Places(database, index)
        self._matcher = Matcher(database, index)
        self._match, self._printing = cache(self._matcher.match), cache(database.printing)
        self._has_numbers_first = False

    def note_habits(self, lines: Sequence[Line]) -> None:
        """Where some lines begin with their card's number, a small count is in doubt too."""
        sample = (card_line(line.text[:MAX_LINE]) for line in lines[:_LINES_THAT_SHOW_HABITS])
        large = (x for x in sample if x.position == "first" and (x.copies or 0) > _USUAL_COPIES)
        pokemon = (each for each in large if not energy.is_mentioned(each.card))
        self._has_numbers_first = any(map(self._counts_its_number, pokemon))

    def of(self, line: Line) -> Outcome:
        if len(line.text) > MAX_LINE:
            return Unknown(line.text, "This line is too long to be a card.")
        read = card_line(line.text)
        if trouble := self._trouble_with_count(line, read):
            return Unknown(line.text, trouble, asks_count=True)
        count, match = read.copies or 1, self._match(read.card)
        if read.details:
            return self._described(line.text, read, match)
        outcome = self._set_aside(line, read, match)
        if outcome:
            return self._unless_in_doubt(outcome, line, read)
        unread = read.card if not match else self._unknown_set(match)
        others = self._matcher.pokemon_in(unread)
        if len(others) + bool(match) > 1:
            return Unknown(line.text, "This line names more than one card. Give each its own.")
        if not (match := match or next(iter(others), None)):
            return Unknown(line.text, doubts.about_a_line(self._matcher.first_name(read.card)))
        candidates, doubt = self._printings(match), self._doubt(read, match)
        if len(candidates) == 1 and not doubt:
            return Entry(candidates[0], count)
        return Ambiguous(line.text, count, candidates, doubt)

    def _unknown_set(self, match: Match) -> str:
        return "" if self._places.is_known(match.place) else match.place.set_name

    def _trouble_with_count(self, line: Line, read: CardLine) -> str:
        if line.lacks_count:
            return "This row’s count is blank, or is no whole number."
        if read.has_two_counts:
            return "This line has two counts."
        if read.copies is not None and not 1 <= read.copies <= MAX_DECK_SIZE:
            return f"A count must be from 1 to {MAX_DECK_SIZE}."
        is_usual = read.position == "first" and (read.copies or 0) <= _USUAL_COPIES
        is_usual = is_usual or (read.position == "first" and bool(energy.readings(read.card)))
        if (self._has_numbers_first or not is_usual) and self._counts_its_number(read):
            return doubts.NUMBER_OR_COUNT.format(number=read.copies)
        return ""

    def _counts_its_number(self, read: CardLine) -> bool:
        """As "40 Raichu Next Destinies" does."""
        if read.position == "marked" or read.details:
            return False
        if (match := self._match(read.card)) and match.place.number:
            return False
        numbered = self._match(f"{read.card} #{read.copies}") if match else None
        return bool(numbered and numbered.is_certain and numbered.place.set_name)

    def _doubt(self, read: CardLine, match: Match) -> str:
        """A last digit, as in "Pikachu 2", may be a count, unless it fits the set before it."""
        before, _, last = read.card.rpartition(" ")
        is_placed = match.is_certain and match.place.set_name and not self._index.exactly(before)
        is_digit = last == match.place.number and len(last) == 1
        if read.copies is None and is_digit and not is_placed:
            return doubts.NUMBER_OR_COUNT.format(number=last)
        return match.doubt

    def _set_aside(self, line: Line, read: CardLine, match: Match | None) -> SetAside | None:
        count, best = read.copies or 1, match.listings[0] if match else None
        name = self._basic_energy(_SPECIAL.sub("", read.card), is_unmatched=not match)
        if not name and best and best.category == "Energy":
            name = energy.basic_name(best.name)
        if name:
            is_special = "special" in read.card.lower() or self._is_early_special(name, match)
            return SetAside(line.text, name, count, "Energy", not is_special)
        if best and best.category != "Pokemon":
            is_old = ace_spec.is_name_of_one(best.name) and self._is_before_ace_spec(match)
            return SetAside(line.text, best.name, count, best.category, is_old_printing=is_old)
        if not match and (trainer := self._with_another_picture(read.card)):
            return SetAside(line.text, trainer, count, "Trainer")
        # Under these headings an unknown name is a card newer than the catalogue.
        if line.section and line.section != "Pokemon" and _is_new(line.section, read, match):
            return SetAside(line.text, _PLACE.sub("", read.card), count, line.section)
        return None

    def _with_another_picture(self, card: str) -> str | None:
        """Lists name whoever is on a Boss's Orders, where the catalogue may not."""
        stem = _BRACKET.split(card)[0]
        printed = (each.printed.partition(" (") for each in self._index.exactly(stem))
        return next((name for name, bracket, _ in printed if bracket), None)

    def _unless_in_doubt(self, card: SetAside, line: Line, read: CardLine) -> SetAside | Unknown:
        match = self._match(read.card)
        if self._index.exactly(read.card) or (match and match.is_certain and match.place.set_name):
            return card
        if read.copies is None and (last := _LAST_DIGITS.fullmatch(read.card)):  # Fire Energy 12
            reason = doubts.NUMBER_OR_COUNT.format(number=last[1])
            return Unknown(line.text, reason, asks_count=True)
        is_guess = match and match.doubt == doubts.SPELLING and " " not in card.name + read.card
        if (
            is_guess and card.category == "Trainer" != line.section
        ):  # Sparky is a slip away from Spark
            return Unknown(line.text, doubts.NEAR_A_TRAINER.format(name=card.name))
        return card

    def _basic_energy(self, card: str, *, is_unmatched: bool) -> str | None:
        is_said = energy.is_mentioned(card)
        for name, rest in reversed(energy.readings(card)):
            for place in self._places.readings(rest):
                is_new_set = place.number and (is_unmatched or " " not in place.set_name)
                is_note = place.set_name.lower() == "special" or place.set_name.startswith("[")
                if self._places.is_known(place) or (is_said and (is_new_set or is_note)):
                    return name
        return None

    def _is_early_special(self, name: str, match: Match | None) -> bool:
        dates = self._release_dates(match)
        return bool(dates) and all(energy.was_special(name, dates[each], each) for each in dates)

    def _is_before_ace_spec(self, match: Match | None) -> bool:
        return "" < max(self._release_dates(match).values(), default="") < ace_spec.FIRST_RELEASED

    def _release_dates(self, match: Match | None) -> dict[str, str]:
        """By the id of each printing that the line can mean."""
        listings = match.listings if match and match.is_certain else ()
        return {each.id: self._index.sets[each.set_id].released for each in listings}

    def _described(self, line: str, read: CardLine, match: Match | None) -> Outcome:
        is_placed = match and match.is_certain and match.place.set_name and match.place.number
        originals = self._printings(match) if match and is_placed else ()
        # The name as typed, since a pet's name may well hold a comma or a bracket.
        typed = re.fullmatch(rf"{read.copies} (.+?) ?\|.*", line)
        if len(originals) > 1:  # two sets share a code, and the attacks may tell them apart
            originals = tuple(each for each in originals if details.has_attacks(read.details, each))
        original = originals[0] if len(originals) == 1 else None
        if original and not read.card.casefold().startswith(
            card_line(original.name).card.casefold()
        ):
            original = None  # "Robot XY 2" is a card of their own
        if printing := details.read(read.details, typed[1] if typed else read.card, original):
            return Entry(printing, read.copies or 1)
        return Unknown(line, "Write a card of your own like this: 1 Sparky | 60 HP | Nip = 20")

    def _printings(self, match: Match) -> tuple[Printing, ...]:
        return tuple(filter(None, (self._printing(each.id) for each in match.listings)))


def _is_new(section: Category, read: CardLine, match: Match | None) -> bool:
    """Arceus Phone is no Arceus, but a Pokémon may well follow with no heading of its own."""
    if match and (match.is_certain or " " not in match.place.set_name):
        return False
    return energy.is_mentioned(read.card) if section == "Energy" else read.copies is not None
