"""A rematch copies the last game's decks, in which an older release may have misread a card.

The saved decks still hold each card as it is printed. Only what was misread is taken from them.
"""

from sqlite3 import Connection
from typing import Any

from msgspec.structs import replace

from companion.cards import conversion
from companion.games import Plan
from companion.rules.d20 import D20
from companion.store import decks


def in_plan(db: Connection, plan: Plan) -> Plan:
    settings = plan.settings
    if plan.family is D20 and not settings.weakness:
        return plan
    saved = (entry.printing for deck in decks.every(db) for entry in deck.contents.cards)
    printings = {(each.id, each.name): each for each in saved if each.id}
    mend = conversion.with_both_types if plan.family is D20 else conversion.with_lineage

    def mended(card: Any) -> Any:
        printed = printings.get((card.id, card.name))
        return mend(card, printed) if printed else card

    players = (replace(each, deck=tuple(map(mended, each.deck))) for each in settings.players)
    return plan._replace(settings=replace(settings, players=tuple(players)))
