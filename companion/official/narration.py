"""What the table says right now: what has just happened, and what to do next."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from companion.official import wording
from companion.official.symbols import card_name, target_name
from companion.official.wording import name
from companion.rules.core import SEATS, other
from companion.rules.history import History
from companion.rules.official import events, queries
from companion.rules.official.editions import ACTIVE_SLOTS, HAND_SIZE, Slot
from companion.rules.official.pokemon import Spot
from companion.rules.official.state import State
from companion.rules.official.waits import Choice, Coin, CoinReason, Promotion
from companion.web.words import counted

E = TypeVar("E", bound=events.Event)

_COIN_QUESTIONS: dict[CoinReason, str] = {
    "first_turn": "Who starts? Heads for {player}, tails for {opponent}.",
    "confused_attack": "{it} is Confused. Heads attacks; tails hurts itself.",
    "confused_retreat": "{it} is Confused. Heads retreats; tails stays.",
    "burned": "{it} is Burned. Tails hurts it.",
    "asleep": "{it} is Asleep. Heads wakes it up.",
    "card": "{player}, flip the coin for your card.",
}
_OPENING_COIN = "Heads, {player} chooses who starts. Tails, {opponent} does."
_CURING_COIN = "{it} is Burned. Heads cures it."


@dataclass(frozen=True)
class Narration:
    """The words in the middle of the table, and what the table acts out."""

    headline: str
    story: str = ""
    instruction: str = ""  # what to do with the real cards
    question: str = ""  # what the game is waiting for
    cue: str = ""
    flip: events.Flipped | None = None
    blow: int | None = None  # the damage that an attack has just done to Active Pokémon
    hurt: frozenset[tuple[int, Slot]] = frozenset()
    attacker: Spot | None = None
    fallen: tuple[Spot, ...] = ()
    is_weak: bool = False  # the blow met a Weakness

    @property
    def shout(self) -> str:
        """Return the words of the burst that acts out an attack or a knockout."""
        if self.fallen:
            return "Knocked out!"
        if not self.blow:
            return ""
        return "Weak spot!" if self.is_weak else "Hit!"

    @property
    def spoken(self) -> str:
        """Return all of the words as one text, for the voice."""
        headline = self.headline if self.headline.endswith("!") else f"{self.headline}."
        text = " ".join(filter(None, (headline, self.story, self.instruction, self.question)))
        return text.replace("×", "times ").replace("−", "minus")


def narrate(history: History) -> Narration:
    """Tell what the last move or Undo did, and what the players must do next."""
    state: State = history.state
    happened = history.steps[-1].events if history.steps else ()
    if undone := history.just_undone:
        instruction = "Make the real cards match the screen."
        narration = Narration(
            f"Took back: {wording.undo_hint(undone)}", instruction=instruction, cue="undo"
        )
    elif state.phase == "toss" and not history.steps:
        instruction = "Shuffle your decks, but do not draw yet."
        story = "The first to lead in prizes wins." if state.settings.is_sudden_death else ""
        narration = Narration(_opening(state), story, instruction, cue="slide")
    elif state.phase == "setup":
        narration = _setting_up(state, happened)
    else:
        narration = _playing(state, happened)
    return replace(narration, question=_question(state))


def _opening(state: State) -> str:
    return f"{state.edition.decider}!" if state.settings.is_sudden_death else "Get ready"


def _setting_up(state: State, happened: Sequence[events.Event]) -> Narration:
    story, cue = wording.told(state, happened), "slide"
    unready = [player for player in SEATS if not state.sides[player].actives]
    if mulligan := _first(happened, events.Mulliganed):
        who = name(state, mulligan.player)
        instruction = f"{who}, show your hand, shuffle and draw {HAND_SIZE} again."
        return Narration("Mulligan!", story, instruction, cue=cue)
    if len(unready) == len(SEATS):
        instruction = f"Shuffle, cut and draw {HAND_SIZE} cards. Then put down a Basic Pokémon."
        return Narration(_opening(state), story, instruction, cue=cue)
    if unready:
        instruction = f"{name(state, unready[0])}, put down a Basic Pokémon too."
        return Narration("Get ready", story, instruction, cue=cue)
    prizes = counted(state.settings.prizes, "prize")
    instruction = f"Bench more Basics if you like. Lay out {prizes} each."
    for player, side in enumerate(state.sides):
        if side.extra_draws and state.edition.mulligans_cancel_out:
            cards = counted(side.extra_draws, "extra card")
            instruction += f" Then {name(state, player)} draws {cards}."
    return Narration("Nearly there", instruction=instruction, cue=cue)


def _playing(state: State, happened: Sequence[events.Event]) -> Narration:
    headline = _headline(state, happened)
    # The headline names the attack, and the instruction tells of prizes and the new turn.
    told_elsewhere = (events.Attacked, events.TurnBegan, events.PrizesTaken)
    news = [each for each in happened if not isinstance(each, told_elsewhere)]
    prizes = wording.told(state, [e for e in happened if isinstance(e, events.PrizesTaken)])
    damaged = [event for event in happened if isinstance(event, events.Damaged)]
    blows = [
        event.working
        for event in damaged
        if event.cause == "attack" and event.spot.slot in ACTIVE_SLOTS
    ]
    attack, began = _first(happened, events.Attacked), _first(happened, events.TurnBegan)
    return Narration(
        headline=headline,
        story=wording.told(state, news).removeprefix(headline).strip(),
        instruction=f"{prizes} {_instruction(state, began)}".strip(),
        cue=_cue(state, happened),
        flip=_first(happened, events.Flipped),
        blow=sum(each.total for each in blows) if blows else None,
        hurt=frozenset((event.spot.player, event.spot.slot) for event in damaged),
        attacker=attack.spot if attack and not state.held else None,
        fallen=tuple(each.spot for each in happened if isinstance(each, events.KnockedOut)),
        is_weak=any(step.rule == "Weakness" for each in blows for step in each.steps),
    )


def _headline(state: State, happened: Sequence[events.Event]) -> str:
    if flip := _first(happened, events.Flipped):
        return f"{wording.face(flip.heads)}!"
    if _first(happened, events.KnockedOut):
        return "Knocked out!"
    if attack := _first(happened, events.Attacked):
        return f"{attack.name or 'Attack'}!"
    if arrival := _first(happened, events.Promoted) or _first(happened, events.Placed):
        return f"Go, {card_name(arrival.spot.card)}!"
    if (change := _first(happened, events.CardChanged)) and change.how == "evolved":
        return "It evolves!"
    if state.phase == "turn":
        return f"{name(state, state.turn)}’s turn"
    return "Here we go!" if state.phase == "toss" else state.edition.between_turns


def _instruction(state: State, began: events.TurnBegan | None) -> str:
    if began is None:
        return ""
    draw = "your turn: draw a card." if began.drew else "you start, without drawing a card."
    second = " You can move up a second Active." if queries.second_active(state, state.turn) else ""
    if began.number == 1 and state.edition.first_turn_is_limited:
        draw = "you start: draw a card. No attack and no Supporter this turn."
    return f"{name(state, began.player)}, {draw}{second}"


def _question(state: State) -> str:
    match queries.waiting(state):
        case Promotion(player):
            return f"{name(state, player)}, who goes in next? Tap one on your Bench."
        case Choice(player):
            return f"{name(state, player)}, do you go first or second?"
        case Coin(player, reason, spot):
            is_doomed = spot and state.pokemon(spot.player, spot.slot).hp_left <= 0
            fate = " It will be knocked out after the coins." if is_doomed else ""
            return (_coin_question(state, reason) + fate).format(
                it=spot and _asked_about(state, spot),
                player=name(state, player),
                opponent=name(state, other(player)),
            )
    return ""


def _coin_question(state: State, reason: CoinReason) -> str:
    if reason == "first_turn" and state.edition.coin_comes_first:
        return _OPENING_COIN
    is_curing = reason == "burned" and state.edition.burn_hurts_first
    return _CURING_COIN if is_curing else _COIN_QUESTIONS[reason]


def _asked_about(state: State, spot: Spot) -> str:
    side = state.sides[spot.player]
    return target_name(side, spot.slot) if len(side.actives) > 1 else card_name(spot.card)


def _cue(state: State, happened: Sequence[events.Event]) -> str:
    if _first(happened, events.KnockedOut):
        return "knocked_out"
    if _first(happened, events.Damaged):
        return "tapped"
    return "ask" if queries.waiting(state) else "slide"


def _first(happened: Sequence[events.Event], kind: type[E]) -> E | None:
    return next((event for event in happened if isinstance(event, kind)), None)
