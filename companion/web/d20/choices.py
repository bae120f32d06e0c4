"""What a D20 winner screen offers next."""

from typing import NamedTuple

from companion.folded import Game
from companion.games import Plan
from companion.household.cups import Cup
from companion.rules.core import other
from companion.rules.d20 import pace
from companion.web.host import household
from companion.web.words import counted, listed


class Choices(NamedTuple):
    cup: Cup | None
    kind: str  # the kind rematch's button, where there is one
    kept: str  # what a plain rematch keeps of a gift

    @property
    def spoken(self) -> str:
        if self.cup and self.cup.is_under_way:
            near, far = self.cup.to_play[0].people
            return f"Next in the cup: {near.name} against {far.name}."
        if self.cup and self.cup.champions:
            return champion_sentence(self.cup)
        return f"Tap the shield to play again, {self.kind}." if self.kind else ""


def choices(game: Game) -> Choices:
    cup = household().cups.of_game(game)
    offer = None if cup else household().next_game.kind_offer(game)
    usual = household().next_game.rematch_of(game) if game.gift else None
    return Choices(cup, _help_in(offer), _help_in(usual))


def champion_sentence(cup: Cup) -> str:
    names = [person.name for person in cup.champions]
    return f"{listed(names)} share the cup!" if names[1:] else f"{names[0]} is the cup champion!"


def _help_in(plan: Plan | None) -> str:
    """It never says why."""
    if not (plan and (gift := plan.gift)):
        return ""
    helped, rival = plan.settings.players[gift.seat], plan.settings.players[other(gift.seat)]
    shields = "a shield" if helped.shields == 1 else counted(helped.shields, "shield")
    sizes = [player.deck_size for player in plan.settings.players]
    if gift.cards and (cards := pace.left_out(other(gift.seat), sizes)):
        return f"with {shields} for {helped.name}. {rival.name} leaves out {cards}"
    return f"with {shields} for {helped.name}"
