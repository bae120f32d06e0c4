"""Why a line is asked about. A deck stores that, so it is put into words only when it is shown."""

from msgspec import Struct
from msgspec.structs import replace

from companion.catalogue.places import Place
from companion.language import Phrase, phrase

_SENTENCES: dict[str, Phrase] = {}


class Doubt(Struct, frozen=True, omit_defaults=True):
    """A kind of doubt, with what fills the blanks of its sentence."""

    kind: str  # decks hold it, so it must not change
    name: str = ""
    number: int | str | None = None
    words: str = ""

    def about(self, *, name: str = "", number: int | str | None = None, words: str = "") -> "Doubt":
        """Return this kind of doubt with its blanks filled."""
        return replace(self, name=name, number=number, words=words)

    def __str__(self) -> str:
        sentence = _SENTENCES.get(self.kind)
        if sentence is None:  # from a damaged backup
            return ""
        return sentence.format(name=self.name, number=self.number, words=self.words)


# Empty where nothing is in doubt. A line that was stored before version 14 has an English sentence.
Reason = Doubt | str


def _doubt(kind: str, sentence: Phrase) -> Doubt:
    _SENTENCES[kind] = sentence
    return Doubt(kind)


SPELLING = _doubt("spelling", phrase("No card is spelled just like this."))
NEAR_A_TRAINER = _doubt(
    "near_a_trainer",
    phrase("No card is spelled just like this. The nearest is the Trainer {name}."),
)
PART_OF_A_NAME = _doubt("part_of_a_name", phrase("No card has just this name."))
ONLY_THE_NUMBER = _doubt(
    "only_the_number",
    phrase("The catalogue lacks this name, perhaps its language too, so these go by its number."),
)
NAME_AND_NUMBER = _doubt(
    "name_and_number", phrase("The name and the number point to different cards.")
)
NUMBER_OR_HP = _doubt("number_or_hp", phrase("{number} could be the card’s number or its HP."))
NUMBER_OR_COUNT = _doubt(
    "number_or_count", phrase("{number} could be the card’s number or how many you have.")
)
LINE_OR_COUNT = _doubt(
    "line_or_count", phrase("{number} could be the line’s number or how many you have.")
)
COUNT_FOR_ALL = _doubt("count_for_all", phrase("Its line gave one count for several cards."))
NOT_TICKED = _doubt("not_ticked", phrase("Other lines are ticked, and this one is not."))
CROSSED = _doubt("crossed", phrase("It is marked “{words}”, so you may not have it."))
QUERIED = _doubt("queried", phrase("It has a question mark, so its count is open."))
STRUCK_OUT = _doubt("struck_out", phrase("It is struck out, so you may not have it."))
UNDER_A_WISH = _doubt("under_a_wish", phrase("It stands under “{words}”, so you may not have it."))
UNUSED = _doubt("unused", phrase("It is not clear what “{words}” means here."))
SEVERAL_CARDS = _doubt(
    "several_cards", phrase("This line names more than one card. Put a comma between them.")
)
HOME_MADE = _doubt(
    "home_made",
    phrase("No Pokémon in the catalogue has this name. A card of your own can be typed by hand."),
)
BAD_OWN_CARD = _doubt("bad_own_card", phrase("Write a card of your own like this: {words}"))
TOO_LONG = _doubt("too_long", phrase("This line is too long to be a card."))
NO_COUNT = _doubt("no_count", phrase("This row’s count is blank, or is no whole number."))
TWO_COUNTS = _doubt("two_counts", phrase("This line has two counts."))
ODD_COUNT = _doubt("odd_count", phrase("A count must be from 1 to {number}."))
TOO_MANY = _doubt("too_many", phrase("That makes over {number} of one card."))
_ONLY_A_NAME = _doubt(
    "only_a_name", phrase("The catalogue has {name}, but the rest of the line is not clear.")
)
_NO_NAME = _doubt("no_name", phrase("No card in the catalogue has this name."))
_NO_SET = _doubt("no_set", phrase("The catalogue has no set called “{words}”."))
_NO_HP = _doubt("no_hp", phrase("The catalogue has no such {name} with {number} HP."))
_NO_NUMBER_IN_SET = _doubt("no_number_in_set", phrase("That set has no {name} with that number."))
_NOT_IN_SET = _doubt("not_in_set", phrase("That set has no {name}."))
_NO_NUMBER = _doubt("no_number", phrase("No {name} has that number."))


def about_a_line(first_name: str | None) -> Doubt:
    """Say why a line fits no card. It may still begin with one's name."""
    return _ONLY_A_NAME.about(name=first_name) if first_name else _NO_NAME


def about_a_place(name: str, place: Place, is_set_known: bool) -> Doubt:
    """Say why a name that is in the catalogue does not fit this set, number or HP."""
    if not is_set_known:
        return _NO_SET.about(words=place.set_name.strip("[]"))
    if place.hp:
        return _NO_HP.about(name=name, number=place.hp)
    if place.set_name and place.number:
        return _NO_NUMBER_IN_SET.about(name=name)
    if place.set_name:
        return _NOT_IN_SET.about(name=name)
    return _NO_NUMBER.about(name=name)
