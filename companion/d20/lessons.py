"""The rules that a screen brings up. Each device explains one only the first time."""

from companion.d20.forms import SWITCHES, switched_on
from companion.d20.narration import Narration
from companion.d20.prompts import Prompt
from companion.rules.d20.state import State

_LANDED = ("small", "big", "lands")
LESSONS = {  # the most pressing first, since a small screen shows only one
    "kind": "Count your card’s attacks. An Ability is not an attack. "
    "The star is for Stage 2, Legendary and EX cards.",
    "pick": "Look at your real card, and tap the same picture here.",
    "enough": "An attack as big as the HP knocks a card out. "
    "Tap the tick for yes, the cross for no.",
    "number": "An attack as big as the HP knocks a card out.",
    "weak": "Your card’s sign is at its top. The other card’s Weakness is at its bottom.",
    **{name: switch.sentence for name, switch in SWITCHES.items()},
    "shielded": "A shield saves a card once. Only a 20 gets past a shield.",
    "mighty": "A mighty card only hits on 15 or more.",
    "miss": "After a miss, both cards stay as they are.",
    "tapped": "A hurt card still fights. One more hit knocks a hurt card out.",
    "killshot": "A 20 is a killshot, and earns a gold stone.",
    "knocked_out": "Knock out all of the other player’s cards, and you win.",
    "two_attacks": "Rolls of 6 to 15 use your smallest attack, and 16 to 19 your biggest.",
    "retreat": "Retreat hides your hurt card under your pile.",
    "swap": "After the other player retreats, Swap brings out your own next card for free.",
    "last_card": "Your last card cannot retreat.",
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
        "last_card": side.tapped and not side.pile and not state.question,
    }
    applies |= dict.fromkeys(switched_on(state.settings), bool(blow and blow.hit in _LANDED))
    if state.settings.damage_adds_up:
        applies |= {"number": False, "tapped": False}  # they tell of the rules that it replaces
    return tuple(lesson for lesson in LESSONS if applies.get(lesson))
