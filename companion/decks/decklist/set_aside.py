"""Which lines are Trainers or Energy, whose printing hardly matters."""

import re

from msgspec import UNSET
from msgspec.structs import replace

from companion.catalogue import languages, special_cards
from companion.catalogue.database import CardListing
from companion.catalogue.index import Index
from companion.catalogue.places import Places
from companion.decks.decklist import doubts, energy, leftovers
from companion.decks.decklist.counts import CardLine
from companion.decks.decklist.lines import Line
from companion.decks.decklist.matching import LineMatch, Matcher
from companion.decks.decklist.results import SetAside, Unknown

WITH_HP = re.compile(r"(?<!\S)(?:\d+ ?(?:hp|pv|kp|ps)|(?:hp|pv|kp|ps):? ?\d{1,3}0$)", re.I)
_LAST_DIGITS = re.compile(r"\D+ (\d{1,2})")
_PLACE = re.compile(r"(?: [A-Z][A-Z\d-]+ [A-Z]*\d+[a-z]?| \[.*| #.*)$")
_SPECIAL = re.compile(r"^special (?=(?:dark|metal|steel))", re.I)
_SAYS_SPECIAL = re.compile("sp[eé][cz]ial", re.I)
_ENGLISH_ENERGY = re.compile(r"energy|\w energies", re.I)  # French has its type last
_BRACKET = re.compile(r" ?[(\[]| - ")
_INNER_COUNT = re.compile(r" \d{1,2}x? [^\W\d]")
_SET_AND_NUMBER = re.compile(r"\[[^][]*\](?: #\w+| \w+/\w+)?")
_ENERGY_AND_SET = re.compile(
    r"(?i:energ)\w+ \((?=[A-Z\d])(?P<set>(?:\d{4} )?(?P<words>[^()]*?)(?: \d{4})?)\)$"
)
_HAS_HP = re.compile(r"(?:Fossil|Doll|Amber)\b")  # Trainers that are played as Pokémon
_ENERGY_SET = re.compile(r"(?:.* )?(?:energies|(?:19|20)\d\d(?: energy)?)", re.I)


class TrainersAndEnergy:
    """Recognises Trainers and Energy, also those that are newer than the catalogue."""

    def __init__(
        self, index: Index, places: Places, matcher: Matcher, left: leftovers.Leftovers
    ) -> None:
        self._index, self._places, self._matcher, self._leftovers = index, places, matcher, left

    def of(self, line: Line, read: CardLine, match: LineMatch | None) -> SetAside | Unknown | None:
        """Return the line set aside, or a question about it. None if it may be a Pokémon."""
        if card := self._set_aside(line, read, match):
            return self._unless_in_doubt(card, line, read, match)
        is_some_energy = not match and read.copies is None and energy.is_mentioned(read.card)
        return _ending_in_a_count(line, read) if is_some_energy else None

    def _set_aside(self, line: Line, read: CardLine, match: LineMatch | None) -> SetAside | None:
        count, best = read.copies or 1, match.listings[0] if match else None
        bare = _without_its_set(line, read.card)
        name = self._basic_energy(_SPECIAL.sub("", read.card), is_unmatched=not match)
        name = name or (energy.basic_name(bare) if energy.is_mentioned(bare) else None)
        if not name and best and best.category == "Energy":
            name = energy.basic_name(best.rules_name)
        if name:
            is_special = _SAYS_SPECIAL.search(read.card) or self._is_early_special(name, match)
            card = SetAside(line.text, name, count, "Energy", not is_special)
            return self._as_written(card, read.card)
        if best and best.category != "Pokemon":
            is_ace_spec = special_cards.is_ace_spec_name(best.rules_name)
            is_old = is_ace_spec and self._is_before_ace_spec(match)
            card = SetAside(
                line.text, best.rules_name, count, best.category, is_old_printing=is_old
            )
            return _as_printed(card, best)
        others = [each for each in self._index.exactly(bare) if each.category != "Pokemon"]
        if not match and others:  # from a set that the catalogue lacks
            return self._known(line, count, others[0].printed, others[0].category == "Energy")
        if not match and (trainer := self._with_another_picture(read.card)):
            return self._known(line, count, trainer, is_energy=False)
        # Under these headings an unknown name is a card newer than the catalogue.
        if line.section and line.section != "Pokemon" and self._is_new(line, read, match):
            return SetAside(line.text, _PLACE.sub("", read.card), count, line.section)
        return None

    def _as_written(self, card: SetAside, text: str) -> SetAside:
        """Basic Energy under the line's own words, if those are in another language."""
        read = energy.readings(text)
        written = " ".join(text.split()).removesuffix(read[-1].rest).strip() if read else ""
        is_foreign = energy.is_mentioned(written) and not _ENGLISH_ENERGY.search(written)
        if self._index.has_languages and is_foreign:
            return replace(card, name=written, english_name=card.name)
        return card

    def _known(self, line: Line, count: int, name: str, is_energy: bool) -> SetAside:
        """A card of which the catalogue has the name, but not the printing."""
        card = SetAside(line.text, name, count, "Energy" if is_energy else "Trainer")
        match = self._matcher.match(name)
        english = match.listings[0].english_name if match else ""
        return replace(card, english_name=english or UNSET)

    def _is_new(self, line: Line, read: CardLine, match: LineMatch | None) -> bool:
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
        if _INNER_COUNT.search(card) or self._matcher.pokemon_in(card):
            return None
        stem = _BRACKET.split(card)[0]
        printed = (each.printed.partition(" (") for each in self._index.exactly(stem))
        return next((name for name, bracket, _ in printed if bracket), None)

    def _unless_in_doubt(
        self, card: SetAside, line: Line, read: CardLine, match: LineMatch | None
    ) -> SetAside | Unknown:
        if self._index.exactly(read.card):
            return card
        is_placed = match and match.is_certain and match.place.set_name
        if WITH_HP.search(read.card) and not (is_placed or _HAS_HP.search(card.rules_name)):
            return Unknown(line.text, doubts.HOME_MADE)
        is_stray = match and match.doubt and not match.place.set_name  # 2 Potion 3
        is_open = not is_placed and (read.copies is None or is_stray)
        if is_open and (asked := _ending_in_a_count(line, read)):
            return asked
        if not match or card.name not in (each.name for each in match.listings):
            return card
        if not card.basic_energy and (unused := self._leftovers.of(line, read.card, match)):
            return Unknown(line.text, doubts.UNUSED.about(words=unused))
        # Sparky is a slip away from Spark.
        is_guess = match.doubt == doubts.SPELLING and " " not in card.name
        if is_guess and card.category == "Trainer" and line.section != "Trainer":
            return Unknown(line.text, doubts.NEAR_A_TRAINER.about(name=card.name))
        return card

    def _basic_energy(self, card: str, *, is_unmatched: bool) -> str | None:
        is_said, card = energy.is_mentioned(card), leftovers.BRACKETED_CODE.sub("", card)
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

    def _is_early_special(self, name: str, match: LineMatch | None) -> bool:
        dates = self._release_dates(match)
        return bool(dates) and all(energy.was_special(name, dates[each], each) for each in dates)

    def _is_before_ace_spec(self, match: LineMatch | None) -> bool:
        latest = max(self._release_dates(match).values(), default="")
        return bool(latest) and latest < special_cards.FIRST_ACE_SPEC_RELEASED

    def _release_dates(self, match: LineMatch | None) -> dict[str, str]:
        """By the id of each printing that the line can mean."""
        listings = match.listings if match and match.is_certain else ()
        return {
            languages.english_id(each.id): self._index.sets[each.set_id].released
            for each in listings
        }


def _as_printed(card: SetAside, printed: CardListing) -> SetAside:
    """The card under its printed name, if that is not the English one that it has now."""
    if not printed.english_name:
        return card
    return replace(card, name=printed.name, english_name=card.name)


def _ending_in_a_count(line: Line, read: CardLine) -> Unknown | None:
    """As "Fire Energy 12" may."""
    if not (last := _LAST_DIGITS.fullmatch(read.card)):
        return None
    return Unknown(line.text, doubts.NUMBER_OR_COUNT.about(number=last[1]), asks_count=True)


def _without_its_set(line: Line, card: str) -> str:
    """A Trainer is the same from any set, also from one that the catalogue lacks."""
    dropped = set(line.shop_words.split())
    found = _ENERGY_AND_SET.search(line.text)
    if found and not leftovers.may_be_a_count(found["words"]):
        dropped.update(found["set"].split())
    return " ".join(word for word in _SET_AND_NUMBER.sub("", card).split() if word not in dropped)
