"""What a game leaves behind: an award for each player, and a stone for each fallen card."""

from collections.abc import Iterator

from companion.d20.wording import CardSentence, name
from companion.games.looks import creature
from companion.games.presenter import Award, Grave, pick_awards
from companion.games.replay import Game
from companion.language import Phrase, _, ngettext, nphrase, phrase
from companion.rules.core import other
from companion.rules.d20.bands import KILLSHOT
from companion.rules.d20.state import Fallen, State

_RESTING = CardSentence(
    phrase("{card} fought for {name}, and is resting now."),
    phrase("This card fought for {name}, and is resting now."),
)
_BRAVERY = CardSentence(phrase("{card} fought bravely."), phrase("This card fought bravely."))
_VICTORIES = CardSentence(
    nphrase("{card} knocked out one card.", "{card} knocked out {count} cards."),
    nphrase("This card knocked out one card.", "This card knocked out {count} cards."),
)
_ARRIVAL = CardSentence(
    phrase("{card} came here in turn {turn}."), phrase("This card came here in turn {turn}.")
)


def awards(game: Game) -> tuple[Award, Award]:
    """Find something true and good to say of each player, whoever won."""
    return pick_awards(game, _earned)


def is_gold(fallen: Fallen) -> bool:
    """Say whether a card's stone is gold, as it is after a killshot."""
    return fallen.roll == KILLSHOT.low


def graves(game: Game, seat: int) -> list[Grave]:
    """List the stones in a player's graveyard, each with its story."""
    return [
        Grave(
            card=fallen.fighter.card,
            creature=creature(game.id, seat, fallen.fighter),
            story=_story(game.state, seat, fallen),
            roll=fallen.roll,
            killshot=is_gold(fallen),
            knockouts=fallen.fighter.knockouts,
        )
        for fallen in game.state.sides[seat].graveyard
    ]


def _earned(game: Game, seat: int) -> Iterator[Award]:
    """The rarest first. The last is always earned."""
    state: State = game.state
    side, rival, steps = state.sides[seat], state.sides[other(seat)], game.history.steps
    rolls = [struck for step in steps for struck in step.events if struck.player == seat]
    lost = ([len(each.graveyard) for each in step.after.sides] for step in steps)
    behind = max((pair[seat] - pair[other(seat)] for pair in lost), default=0)
    champion = max(side.fighters, key=lambda fighter: fighter.knockouts)
    big_hits = sum(struck.hit == "big" for struck in rolls)
    hits = sum(struck.hit != "miss" for struck in rolls)

    if state.winner == seat and behind >= 3:
        yield Award("comeback", _("won from {count} cards behind", count=behind))
    if champion.knockouts >= 2:
        reason = _knockouts(champion.knockouts)
        if champion.card and champion.card.name:
            reason = _(
                "{count} knockouts by {card}", count=champion.knockouts, card=champion.card.name
            )
        yield Award("best_card", reason)
    if side.killshots:
        yield Award("lucky_die", ngettext("{count} killshot", "{count} killshots", side.killshots))
    if big_hits >= 2:
        yield Award("big_hitter", ngettext("{count} big hit", "{count} big hits", big_hits))
    if rival.graveyard:
        yield Award("fighter", _knockouts(len(rival.graveyard)))
    if hits:
        yield Award("good_aim", ngettext("{count} hit", "{count} hits", hits))
    if side.retreats:
        yield Award("great_escape", ngettext("{count} retreat", "{count} retreats", side.retreats))
    if side.cards_left:
        yield Award(
            "still_standing", ngettext("{count} card safe", "{count} cards safe", side.cards_left)
        )
    else:
        yield Award("brave_heart", _("played to the last card"))


def _knockouts(count: int) -> str:
    return ngettext("{count} knockout", "{count} knockouts", count)


def _story(state: State, seat: int, fallen: Fallen) -> str:
    fighter, turn = fallen.fighter, fallen.turn_number
    card = fighter.card.name if fighter.card else ""
    if state.settings.quick_score:
        return _RESTING.about(card, name=name(state, seat))
    life = (_VICTORIES if fighter.knockouts else _BRAVERY).about(card, count=fighter.knockouts)
    if fallen.roll is None:
        return f"{life} {_ARRIVAL.about(card, turn=turn)}"
    end = _last_blow(state, fallen).format(
        turn=turn, who=name(state, other(seat)), roll=fallen.roll
    )
    return f"{life} {end}"


def _last_blow(state: State, fallen: Fallen) -> Phrase:
    if is_gold(fallen):
        return phrase("In turn {turn}, {who} rolled a killshot.")
    if not fallen.was_tapped:
        return phrase("In turn {turn}, {who} rolled {roll}, and one hit was enough.")
    if state.settings.damage_adds_up:
        return phrase("In turn {turn}, {who} rolled {roll}, and took the last HP.")
    return phrase("In turn {turn}, {who} rolled {roll} for a second hit.")
