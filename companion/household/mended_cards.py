"""A rematch copies the last game's decks, in which an older release may have misread a card.

The saved decks still hold each card as it is printed. Only what was misread is taken from them.
"""

from collections.abc import Mapping
from sqlite3 import Connection

from msgspec.structs import replace

from companion.cards.conversion import to_d20, to_official
from companion.cards.printing import Printing
from companion.games import Plan
from companion.rules.d20 import D20
from companion.rules.d20 import cards as d20
from companion.rules.official import cards as official
from companion.store import decks

Printed = Mapping[tuple[str | None, str], Printing]  # by id and name


def in_plan(db: Connection, plan: Plan) -> Plan:
    settings = plan.settings
    if plan.family is D20 and not settings.weakness:
        return plan
    saved = (entry.printing for deck in decks.every(db) for entry in deck.contents.cards)
    printed: Printed = {(each.id, each.name): each for each in saved if each.id}
    mend = _with_both_types if plan.family is D20 else _with_its_lineage
    players = tuple(
        replace(player, deck=tuple(mend(card, printed) for card in player.deck))
        for player in settings.players
    )
    return plan._replace(settings=replace(settings, players=players))


def _with_both_types(card: d20.Card, printed: Printed) -> d20.Card:
    if card.types or not (printing := printed.get((card.id, card.name))):
        return card
    today = to_d20(printing, with_weakness=True)
    return replace(card, types=today.types) if today.type == card.type else card


def _with_its_lineage(card: official.Card, printed: Printed) -> official.Card:
    if not (printing := printed.get((card.id, card.name))):
        return card
    today = to_official(printing)
    return replace(
        card, stage=today.stage, evolves_from=today.evolves_from, evolves_into=today.evolves_into
    )
