"""What one line turns out to be."""

import re
from collections.abc import Sequence
from functools import cache

from msgspec.structs import replace

from companion.cards import ace_spec
from companion.cards.database import Database
from companion.cards.decklist import MAX_LINE, details, doubts, energy, leftovers
from companion.cards.decklist.counts import CardLine, card_line
from companion.cards.decklist.lines import Line
from companion.cards.decklist.matching import Match, Matcher, with_symbols
from companion.cards.decklist.results import Ambiguous, Entry, SetAside, Unknown
from companion.cards.index import Index
from companion.cards.places import Place, Places, is_number
from companion.cards.printing import Printing
from companion.rules.d20.settings import MAX_DECK_SIZE

_PLACE = re.compile(r"(?: [A-Z][A-Z\d-]+ [A-Z]*\d+[a-z]?| \[.*| #.*)$")
_LAST_DIGITS = re.compile(r"\D+ (\d{1,2})")
_SPECIAL = re.compile(r"^special (?=(?:dark|metal|steel))", re.I)
_BRACKET = re.compile(r" ?[(\[]| - ")
_HP = re.compile(r"(?<!\S)(?:\d+ ?hp|hp:? ?\d{1,3}0$)", re.I)
_INNER_COUNT = re.compile(r" \d{1,2}x? [^\W\d]")
_CODE = re.compile(r"(?=.*[A-Z])[A-Z\d-]{2,8}")
_BRACKETED_CODE = re.compile(
    r"\[[A-Z][A-Z\d.:-]{1,7}\](?= #?\w*\d)|(?<=\d )\[[A-Z][A-Z\d.-]{1,5}\]$"
)
_BRACKETED = re.compile(r"\[[^][]*\]")
_SET_AND_NUMBER = re.compile(r"\[[^][]*\](?: #\w+| \w+/\w+)?")
_ENERGY_AND_SET = re.compile(
    r"(?i:energ)\w+ \((?=[A-Z\d])(?P<set>(?:\d{4} )?(?P<words>[^()]*?)(?: \d{4})?)\)$"
)
_HAS_HP = re.compile(r"(?:Fossil|Doll|Amber)\b")  # Trainers that are played as Pokémon
_ENERGY_SET = re.compile(r"(?:.* )?(?:energies|(?:19|20)\d\d(?: energy)?)", re.I)
_LARGEST_USUAL_COUNT = 9
_NAMES_TRIED = 12
_USUAL_COPIES = 4
_LINES_THAT_SHOW_HABITS = 60

Outcome = Entry | Ambiguous | SetAside | Unknown


class Outcomes:
    def __init__(self, database: Database, index: Index) -> None:
        self._index, self._places = index, Places(database, index)
        self._matcher = Matcher(database, index)
        self.match, self._printing = cache(self._matcher.match), cache(database.printing)
        self._left = cache(leftovers.unused)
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
        outcome = self._card(line, read)
        doubt = doubts.STRUCK_OUT if "~~" in line.text and not read.details else line.count_doubt
        return _asking_count(outcome, line, doubt) if doubt else outcome

    def is_one_card(self, text: str) -> bool:
        """Whether it names a card, and nothing else. Its printing or its count may be open."""
        if len(text) > MAX_LINE or (read := card_line(text)).has_two_counts:
            return False
        outcome, match = self._card(Line(text), read), self.match(read.card)
        if isinstance(outcome, Unknown):
            return outcome.asks_count
        if isinstance(outcome, Ambiguous) and outcome.unused:
            return False
        if not match or (isinstance(outcome, SetAside) and outcome.basic_energy):
            return True
        if match.doubt and "," in text and " & " in match.listings[0].name:
            return False  # Latias, Latios
        said = match.place.set_name
        if " " not in said and self._index.exactly(said) and not said.startswith("["):
            # MEW and Arceus are sets too.
            is_code = said.isupper() and not text.isupper()
            return is_code or (match.is_certain and bool(match.place.number))
        return self._places.is_known(match.place) or bool(self._new_set(match.place))

    def is_only_a_place(self, text: str) -> bool:
        """As "Base Set 58" is, which says more of the card before it."""
        card = card_line(text[:MAX_LINE]).card
        match = self.match(card)
        is_named = not match or self.begins_with_a_card(text)
        return not is_named and not (match and leftovers.unused(card, "", match.place))

    def names_a_card(self, text: str) -> bool:
        card = card_line(text).card
        return self.is_one_card(text) or bool(self.match(card) or self._matcher.pokemon_in(card))

    def begins_with_a_card(self, text: str) -> bool:
        card = card_line(text[:MAX_LINE]).card
        return bool(self._matcher.first_name(card) or energy.readings(card))

    def begins_with_a_pokemon(self, text: str) -> bool:
        name = self._matcher.first_name(card_line(text[:MAX_LINE]).card)
        return bool(name and self._index.exactly(name)[0].category == "Pokemon")

    def _card(self, line: Line, read: CardLine) -> Outcome:
        match = self.match(read.card)
        if read.details:
            return self._described(line.text, read, match)
        is_hp_a_set = match and match.place.set_name.upper() == "HP" and _HP.search(read.card)
        if is_hp_a_set and not self._matcher.first_name(read.card):
            return Unknown(line.text, doubts.HOME_MADE)  # Rocky HP 100 is not Holon Phantoms 100
        if aside := self._set_aside(line, read, match):
            return self._unless_in_doubt(aside, line, read)
        others = self._matcher.pokemon_in(self._unused(line, read, match) if match else read.card)
        if len(others) + bool(match) > 1:
            return Unknown(line.text, doubts.SEVERAL_CARDS)
        if match := match or self._in_an_unknown_set(read.card) or next(iter(others), None):
            return self._pokemon(line, read, match)
        last = _LAST_DIGITS.fullmatch(read.card)
        if last and read.copies is None and energy.is_mentioned(read.card):  # Energy 10
            reason = doubts.NUMBER_OR_COUNT.format(number=last[1])
            return Unknown(line.text, reason, asks_count=True)
        return Unknown(line.text, doubts.about_a_line(self._matcher.first_name(read.card)))

    def _in_an_unknown_set(self, card: str) -> Match | None:
        found = _BRACKETED.search(card)
        match = self.match(_BRACKETED.sub("", card)) if found else None
        if not (found and match and match.listings[0].category == "Pokemon"):
            return None
        return match._replace(doubt=doubts.about_a_place("", Place(found[0]), is_set_known=False))

    def _pokemon(self, line: Line, read: CardLine, match: Match) -> Entry | Ambiguous:
        count, candidates = read.copies or 1, self._printings(match)
        if unused := self._unused(line, read, match) or _stray_number(read, match):
            doubt = doubts.UNUSED.format(words=unused)
            asks_count = leftovers.may_be_a_count(unused) or self._may_end_in_a_count(read, match)
            return Ambiguous(line.text, count, candidates, doubt, unused, asks_count)
        if self._may_end_in_a_count(read, match):
            before, _, last = read.card.rpartition(" ")
            # If its number is a count, the words before it say which printings can be meant.
            others = (self.match(before) or match).listings
            listings = [*match.listings, *others] if match.place.number else others
            candidates = self._printings(Match(list(dict.fromkeys(listings))))
            doubt = doubts.NUMBER_OR_COUNT.format(number=last)
            return Ambiguous(line.text, count, candidates, doubt, asks_count=True)
        if len(candidates) == 1 and match.is_certain:
            return Entry(candidates[0], count)
        return Ambiguous(line.text, count, candidates, match.doubt)

    def _unused(self, line: Line, read: CardLine, match: Match) -> str:
        place = match.place
        if not self._places.is_known(place):
            place = place._replace(set_name=self._new_set(place))
        if match.doubt and not is_number(place.number):  # only an Unown's number is a word
            place = place._replace(number="")
        # Square brackets hold a set. An unknown one is asked about, unless the number is enough.
        brackets = _BRACKETED_CODE if match.is_certain else _BRACKETED
        best = match.listings[0]
        its_set = self._index.sets[best.set_id]
        # Among other words, its own set may not have been seen as one.
        sets = [its_set.name, *its_set.codes] if match.is_certain and place.has_size else []
        excused = " ".join([line.shop_words, *brackets.findall(read.card), *sets])
        card, is_pokemon = with_symbols(read.card), best.category == "Pokemon"
        names = dict.fromkeys(each.name for each in match.listings[:_NAMES_TRIED])
        left = (self._left(card, name, place, excused, is_pokemon=is_pokemon) for name in names)
        return min(left, key=len)

    def _new_set(self, place: Place) -> str:
        """A code before a number is taken for a set that is newer than the catalogue."""
        is_code = _CODE.fullmatch(place.set_name) and not self._index.exactly(place.set_name)
        return place.set_name if is_code and place.number else ""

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
        if (match := self.match(read.card)) and match.place.number:
            return False
        numbered = self.match(f"{read.card} #{read.copies}") if match else None
        if not (numbered and numbered.is_certain):
            return False
        is_odd = self._has_numbers_first or (read.copies or 0) > _LARGEST_USUAL_COUNT
        return bool(numbered.place.set_name) or (is_odd and not energy.readings(read.card))

    def _may_end_in_a_count(self, read: CardLine, match: Match) -> bool:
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
        is_hp = match.doubt == doubts.NUMBER_OR_HP.format(number=last)
        return int(last) <= MAX_DECK_SIZE and not is_hp

    def _set_aside(self, line: Line, read: CardLine, match: Match | None) -> SetAside | None:
        count, best = read.copies or 1, match.listings[0] if match else None
        bare = _without_its_set(line, read.card)
        name = self._basic_energy(_SPECIAL.sub("", read.card), is_unmatched=not match)
        name = name or (energy.basic_name(bare) if energy.is_mentioned(bare) else None)
        if not name and best and best.category == "Energy":
            name = energy.basic_name(best.name)
        if name:
            is_special = "special" in read.card.lower() or self._is_early_special(name, match)
            return SetAside(line.text, name, count, "Energy", not is_special)
        if best and best.category != "Pokemon":
            is_old = ace_spec.is_name_of_one(best.name) and self._is_before_ace_spec(match)
            return SetAside(line.text, best.name, count, best.category, is_old_printing=is_old)
        others = [each for each in self._index.exactly(bare) if each.category != "Pokemon"]
        if not match and others:  # from a set that the catalogue lacks
            return SetAside(
                line.text,
                others[0].printed,
                count,
                "Energy" if others[0].category == "Energy" else "Trainer",
            )
        if not match and (trainer := self._with_another_picture(read.card)):
            return SetAside(line.text, trainer, count, "Trainer")
        # Under these headings an unknown name is a card newer than the catalogue.
        if line.section and line.section != "Pokemon" and self._is_new(line, read, match):
            return SetAside(line.text, _PLACE.sub("", read.card), count, line.section)
        return None

    def _is_new(self, line: Line, read: CardLine, match: Match | None) -> bool:
        """Arceus Phone is no Arceus, but a Pokémon may well follow with no heading of its own."""
        if match and (match.is_certain or " " not in match.place.set_name):
            return False
        name = _PLACE.sub("", read.card)
        is_vouched = line.is_row or name != read.card
        if not is_vouched and (self._matcher.first_name(name) or _INNER_COUNT.search(name)):
            return False  # a known card, with other words
        if line.section == "Energy":
            return energy.is_mentioned(name) and (is_vouched or not energy.readings(name))
        return read.copies is not None or line.is_row

    def _with_another_picture(self, card: str) -> str | None:
        """Lists name whoever is on a Boss's Orders, where the catalogue may not."""
        stem = _BRACKET.split(card)[0]
        printed = (each.printed.partition(" (") for each in self._index.exactly(stem))
        return next((name for name, bracket, _ in printed if bracket), None)

    def _unless_in_doubt(self, card: SetAside, line: Line, read: CardLine) -> SetAside | Unknown:
        match = self.match(read.card)
        if self._index.exactly(read.card):
            return card
        is_placed = match and match.is_certain and match.place.set_name
        if _HP.search(read.card) and not (is_placed or _HAS_HP.search(card.name)):
            return Unknown(line.text, doubts.HOME_MADE)
        last = _LAST_DIGITS.fullmatch(read.card)
        if last and not is_placed and read.copies is None:
            reason = doubts.NUMBER_OR_COUNT.format(number=last[1])  # Fire Energy 12
            return Unknown(line.text, reason, asks_count=True)
        if not match or card.name not in (each.name for each in match.listings):
            return card
        if not card.basic_energy and (unused := self._unused(line, read, match)):
            return Unknown(line.text, doubts.UNUSED.format(words=unused))
        # Sparky is a slip away from Spark.
        is_guess = match.doubt == doubts.SPELLING and " " not in card.name
        if is_guess and card.category == "Trainer" and line.section != "Trainer":
            return Unknown(line.text, doubts.NEAR_A_TRAINER.format(name=card.name))
        return card

    def _basic_energy(self, card: str, *, is_unmatched: bool) -> str | None:
        is_said, card = energy.is_mentioned(card), _BRACKETED_CODE.sub("", card)
        for name, rest in reversed(energy.readings(card)):
            if self._names_another(rest):
                continue
            for place in self._places.readings(rest):
                is_new_set = place.number and (is_unmatched or " " not in place.set_name)
                is_new_set = is_new_set and not _INNER_COUNT.search(f" {rest}")
                is_note = place.set_name.lower() == "special" or _ENERGY_SET.fullmatch(rest)
                if self._places.is_known(place) or (is_said and (is_new_set or is_note)):
                    return name
        return None

    def _names_another(self, rest: str) -> bool:
        """As the rest of "10 Fire Energy, 5 Water" does."""
        if any(self._places.is_known(place) for place in self._places.readings(rest)):
            return False
        parts = rest.split()
        tails = (" ".join(parts[start:]) for start in range(len(parts)))
        return any(map(energy.is_type, parts)) or any(map(self._matcher.first_name, tails))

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


def _stray_number(read: CardLine, match: Match) -> str:
    """A number before the name that is not the card's, as in "2 3 Pikachu"."""
    number = match.place.number
    return number if match.doubt and number.isdecimal() and read.card.startswith(number) else ""


def _asking_count(outcome: Outcome, line: Line, doubt: str) -> Outcome:
    if isinstance(outcome, Entry) and outcome.printing.id and "|" not in line.text:
        return Ambiguous(line.text, outcome.count, (outcome.printing,), doubt, asks_count=True)
    if isinstance(outcome, Ambiguous):
        return replace(outcome, doubt=doubt, asks_count=True)
    reason = outcome.reason if isinstance(outcome, Unknown) else doubt
    return Unknown(line.text, reason, asks_count=True)


def _without_its_set(line: Line, card: str) -> str:
    """A Trainer is the same from any set, also from one that the catalogue lacks."""
    dropped = set(line.shop_words.split())
    found = _ENERGY_AND_SET.search(line.text)
    if found and not leftovers.may_be_a_count(found["words"]):
        dropped.update(found["set"].split())
    return " ".join(word for word in _SET_AND_NUMBER.sub("", card).split() if word not in dropped)
