"""Moving one player's cards between play, pile and graveyard."""

from msgspec.structs import replace

from companion.rules.d20.cards import Card
from companion.rules.d20.moves import Kept
from companion.rules.d20.settings import MAX_DECK_SIZE, Player
from companion.rules.d20.state import Fallen, Fighter, Side

_DEALT = tuple(Fighter(place=place) for place in range(MAX_DECK_SIZE))


def deal(player: Player) -> Side:
    side = Side(
        active=_DEALT[0],
        pile=_DEALT[1 : player.deck_size],
        cards_left=player.deck_size,
        unseen=frozenset(range(len(player.deck))),
        shields=player.shields,
    )
    return _deduce(side, player)


def bury(side: Side, player: Player, turn_number: int, roll: int | None) -> Side:
    side = replace(
        heal(side),
        graveyard=(*side.graveyard, Fallen(side.active, turn_number, roll, side.tapped)),
        cards_left=side.cards_left - 1,
    )
    return _turn_over(side, player) if side.pile else replace(side, active=Fighter())


def put_under(side: Side, player: Player, *, stays_unnamed: bool) -> Side:
    card = replace(side.active, stays_unnamed=True) if stays_unnamed else side.active
    return _turn_over(replace(heal(side), pile=(*side.pile, card)), player)


def heal(side: Side) -> Side:
    return replace(side, tapped=False, damage=0)


def candidates(side: Side) -> list[int]:
    """The places in the saved deck that the card in play could have."""
    own = side.active.deck_index
    return sorted(side.unseen if own is None else side.unseen | {own})


def name_active(
    side: Side, card: Card, deck_index: int | None, keep: tuple[Kept, ...] = ()
) -> Side:
    """Replace what is known of the card in play. A wrong pick goes back among the unseen."""
    was = side.active
    kind = was.kind if "kind" in keep else card.kind
    active = Fighter(kind, card, deck_index, knockouts=was.knockouts, place=was.place)
    if kind == was.told_kind:
        active = replace(active, told_kind=kind, is_overruled=was.is_overruled)
    if "numbers" in keep:
        active = replace(active, small=was.small, big=was.big)
    if "weak" in keep:
        active = replace(active, weak_to=was.weak_to)
    return replace(side, active=active, unseen=frozenset(candidates(side)) - {deck_index})


def place_in_deck(side: Side, player: Player, card: Card) -> int | None:
    """Where a card that was searched for or typed in stands in the saved deck, if it does."""
    namesakes = [i for i in candidates(side) if player.deck[i].name == card.name]
    return min(namesakes, key=lambda i: player.deck[i].id != card.id, default=None)


def _turn_over(side: Side, player: Player) -> Side:
    return _deduce(replace(side, active=side.pile[0], pile=side.pile[1:]), player)


def _deduce(side: Side, player: Player) -> Side:
    """Name the card in play where the saved deck leaves only one thing that it can be."""
    pile_holds_strangers = player.deck_size > len(player.deck)
    if side.active.card or side.active.stays_unnamed or not side.unseen or pile_holds_strangers:
        return side
    index = min(side.unseen)
    card = player.deck[index]
    if all(player.deck[each] == card for each in side.unseen):
        return name_active(side, card, index)
    return side
