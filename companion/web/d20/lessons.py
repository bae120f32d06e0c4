"""The rules that a screen brings up. Each device explains one only the first time."""

from companion.rules.d20.state import State
from companion.web.d20.narration import Narration
from companion.web.d20.prompts import Prompt

LESSONS = {
    "miss": "A low roll is a miss. No card gets hurt.",
    "tapped": "A hurt card still fights. One more hit knocks a hurt card out.",
    "knocked_out": "Knock out all of the other player’s cards, and you win.",
    "killshot": "A 20 is a killshot, and earns a gold stone.",
    "two_attacks": "With two attacks, a roll of 16 or more uses the bigger attack.",
    "mighty": "A mighty card only hits on 15 or more.",
    "enough": "An attack as big as the HP knocks a card out. A smaller attack hurts the card.",
    "retreat": "A retreat hides your hurt card under your pile.",
    "swap": "After a retreat, you may take your own next card, and still roll.",
    "last_card": "Your last card cannot retreat.",
    "kind": "Count the attacks on your real card, and tap the picture with that many.",
    "pick": "Look at your real card, and tap the same picture here.",
}


def brought_up(state: State, narration: Narration, prompt: Prompt) -> tuple[str, ...]:
    blow, side = narration.blow, state.attacker
    applies = {
        narration.cue: True,
        prompt.wanted: True,
        prompt.change: True,
        "knocked_out": narration.cue in ("knocked_out", "killshot"),
        "two_attacks": bool(blow and blow.hit in ("small", "big")),
        "mighty": bool(blow and blow.kind == "mighty"),
        "enough": state.question == "enough",
        "last_card": side.tapped and not side.pile and not prompt.is_question,
    }
    return tuple(lesson for lesson in LESSONS if applies.get(lesson))
