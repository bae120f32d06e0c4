"""Why a line is asked about, as a parent reads it."""

from companion.catalogue.places import Place

SPELLING = "No card is spelled just like this."
NEAR_A_TRAINER = "No card is spelled just like this. The nearest is the Trainer {name}."
PART_OF_A_NAME = "No card has just this name."
ONLY_THE_NUMBER = (
    "The catalogue lacks this name, perhaps its language too, so these go by its number."
)
NAME_AND_NUMBER = "The name and the number point to different cards."
NUMBER_OR_HP = "{number} could be the card’s number or its HP."
NUMBER_OR_COUNT = "{number} could be the card’s number or how many you have."
LINE_OR_COUNT = "{number} could be the line’s number or how many you have."
COUNT_FOR_ALL = "Its line gave one count for several cards."
NOT_TICKED = "Other lines are ticked, and this one is not."
CROSSED = "It is marked “{mark}”, so you may not have it."
QUERIED = "It has a question mark, so its count is open."
STRUCK_OUT = "It is struck out, so you may not have it."
UNDER_A_WISH = "It stands under “{heading}”, so you may not have it."
UNUSED = "It is not clear what “{words}” means here."
SEVERAL_CARDS = "This line names more than one card. Put a comma between them."
HOME_MADE = "No Pokémon in the catalogue has this name. A card of your own can be typed by hand."


def about_a_line(first_name: str | None) -> str:
    """Say why a line fits no card. It may still begin with one's name."""
    if first_name:
        return f"The catalogue has {first_name}, but the rest of the line is not clear."
    return "No card in the catalogue has this name."


def about_a_place(name: str, place: Place, is_set_known: bool) -> str:
    """Say why a name that is in the catalogue does not fit this set, number or HP."""
    if not is_set_known:
        return f"The catalogue has no set called “{place.set_name.strip('[]')}”."
    if place.hp:
        return f"The catalogue has no such {name} with {place.hp} HP."
    if place.set_name and place.number:
        return f"That set has no {name} with that number."
    if place.set_name:
        return f"That set has no {name}."
    return f"No {name} has that number."
