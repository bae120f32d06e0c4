"""The rules that the table explains, each the first time that it comes up for someone."""

from typing import NamedTuple

from companion.d20.narration import Narration
from companion.d20.prompts import Prompt
from companion.language import Phrase, phrase
from companion.rules.d20.state import State


class Lesson(NamedTuple):
    """A rule, as the voice explains it and as the line shows it meanwhile."""

    line: Phrase
    spoken: Phrase


# A screen teaches one, so the most pressing come first. A question's lesson still asks it.
LESSONS = {
    "kind": Lesson(
        phrase("Count the attacks. An Ability is not one."),
        phrase("An Ability is not an attack. The star is for Stage 2, Legendary and EX cards."),
    ),
    "pick": Lesson(
        phrase("Tap the picture of your card."),
        phrase("Look at your real card, and tap its picture."),
    ),
    "enough": Lesson(
        phrase("Is the attack as big as the HP?"),
        phrase(
            "An attack as big as the HP knocks a card out. An attack with no number is 0. "
            "Tap the tick for yes, the cross for no."
        ),
    ),
    "number": Lesson(
        phrase("Find this number on the card."),
        phrase(
            "The gold ring shows where to look on the real card. An attack with no number is 0."
        ),
    ),
    "weak": Lesson(
        phrase("Are the two signs the same?"),
        phrase("A card’s own sign is at its top, and its Weakness is at its bottom."),
    ),
    "swap": Lesson(
        phrase("Swap is free. You still roll."),
        phrase("After the other player retreats, Swap brings out your own next card for free."),
    ),
    "shielded": Lesson(
        phrase("A shield saves a card once."),
        phrase("A shield saves a card once. Only a 20 gets past a shield."),
    ),
    "killshot": Lesson(
        phrase("A 20 beats any card."), phrase("A 20 beats any card, and earns a gold stone.")
    ),
    "damage_adds_up": Lesson(
        phrase("Every hit takes HP away."),
        phrase("Every hit takes HP away. A card with no HP left is knocked out."),
    ),
    "tapped": Lesson(
        phrase("A hurt card fights on, sideways."),
        phrase("A hurt card still fights. One more hit knocks a hurt card out."),
    ),
    "retreat": Lesson(
        phrase("Retreat heals, but costs your roll."),
        phrase(
            "Retreat hides your hurt card under your pile, where it gets better. "
            "It costs your roll."
        ),
    ),
    "knocked_out": Lesson(
        phrase("Knock out all their cards to win."),
        phrase("Knock out all of the other player’s cards, and you win."),
    ),
    "mighty": Lesson(
        phrase("A mighty card needs 15 or more."), phrase("A mighty card only hits on 15 or more.")
    ),
    "miss": Lesson(
        phrase("After a miss, nothing changes."),
        phrase("After a miss, both cards stay as they are."),
    ),
    "two_attacks": Lesson(
        phrase("From 16 up, the biggest attack hits."),
        phrase(
            "A card with two attacks uses its smallest on 6 to 15, and its biggest on 16 to 19."
        ),
    ),
    "last_card": Lesson(
        phrase("Your last card cannot retreat."), phrase("Your last card must stay and fight.")
    ),
}


def brought_up(state: State, narration: Narration, prompt: Prompt) -> dict[str, Lesson]:
    """Return the lessons that fit a board. While a roll is open, only its question's does."""
    if state.question:
        return {name: each for name, each in LESSONS.items() if name == prompt.wanted}
    if prompt.is_last_round:
        return {}
    roll, side, cue = narration.roll, state.attacker, narration.cue
    adds_up = state.settings.damage_adds_up
    fits = {
        cue: True,
        prompt.wanted: True,
        prompt.change: True,
        "tapped": cue == "tapped" and not adds_up,
        "damage_adds_up": cue == "tapped" and adds_up,
        "knocked_out": cue in ("knocked_out", "killshot"),
        "two_attacks": bool(roll and roll.hit in ("small", "big")),
        "mighty": bool(roll and roll.kind == "mighty"),
        "last_card": side.tapped and not side.pile and prompt.wanted != "robot",
    }
    return {name: each for name, each in LESSONS.items() if fits.get(name)}
