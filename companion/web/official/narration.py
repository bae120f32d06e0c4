"""What the table says right now: what has just happened, and what to do next."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from companion.rules.core import SEATS, other
from companion.rules.history import History
from companion.rules.official import events, queries
from companion.rules.official.editions import HAND_SIZE
from companion.rules.official.slots import ACTIVE_SLOTS, Slot
from companion.rules.official.state import State
from companion.rules.official.waits import Coin, CoinReason, Promotion
from companion.web.official import wording
from companion.web.official.symbols import card_name
from companion.web.official.wording import name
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


@dataclass(frozen=True)
class Narration:
    headline: str
    story: str = ""
    job: str = ""  # what to do with the real cards
    question: str = ""  # what the game is waiting for
    cue: str = ""
    flip: events.Flipped | None = None
    blow: int | None = None  # the damage that an attack has just done to Active Pokémon
    hurt: frozenset[tuple[int, Slot]] = frozenset()

    @property
    def spoken(self) -> str:
        headline = self.headline if self.headline.endswith("!") else f"{self.headline}."
        text = " ".join(filter(None, (headline, self.story, self.job, self.question)))
        return text.replace("×", "times ").replace("−", "minus")


def narrate(history: History) -> Narration:
    state: State = history.state
    happened = history.steps[-1].events if history.steps else ()
    if undone := history.just_undone:
        job = "Make the real cards match the screen."
        narration = Narration(f"Took back: {wording.undo_hint(undone)}", job=job, cue="undo")
    elif state.phase == "setup":
        narration = _setting_up(state, happened)
    else:
        narration = _playing(state, happened)
    return replace(narration, question=_question(state))


def _setting_up(state: State, happened: Sequence[events.Event]) -> Narration:
    story, cue = wording.told(state, happened), "slide"
    unready = [player for player in SEATS if not state.sides[player].actives]
    if mulligan := _first(happened, events.Mulliganed):
        job = f"{name(state, mulligan.player)}, show your hand, shuffle and draw {HAND_SIZE} again."
        return Narration("Mulligan!", story, job, cue=cue)
    if len(unready) == len(SEATS):
        job = f"Shuffle, cut and draw {HAND_SIZE} cards. Then put down a Basic Pokémon."
        headline = "Sudden Death!" if state.settings.is_sudden_death else "Get ready"
        return Narration(headline, story, job, cue=cue)
    if unready:
        job = f"{name(state, unready[0])}, put down a Basic Pokémon too."
        return Narration("Get ready", story, job, cue=cue)
    job = f"Bench more Basics if you like. Lay out {counted(state.settings.prizes, 'prize')} each."
    return Narration("Nearly there", job=job, cue=cue)


def _playing(state: State, happened: Sequence[events.Event]) -> Narration:
    headline = _headline(state, happened)
    # The headline names the attack, and the job tells of prizes and the new turn.
    told_elsewhere = (events.Attacked, events.TurnBegan, events.PrizesTaken)
    news = [each for each in happened if not isinstance(each, told_elsewhere)]
    prizes = wording.told(state, [e for e in happened if isinstance(e, events.PrizesTaken)])
    damaged = [event for event in happened if isinstance(event, events.Damaged)]
    blows = [
        event.working.total
        for event in damaged
        if event.cause == "attack" and event.spot.slot in ACTIVE_SLOTS
    ]
    return Narration(
        headline=headline,
        story=wording.told(state, news).removeprefix(headline).strip(),
        job=f"{prizes} {_job(state, _first(happened, events.TurnBegan))}".strip(),
        cue=_cue(state, happened),
        flip=_first(happened, events.Flipped),
        blow=sum(blows) if blows else None,
        hurt=frozenset((event.spot.player, event.spot.slot) for event in damaged),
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
    return "Here we go!" if state.phase == "toss" else "Between turns"


def _job(state: State, began: events.TurnBegan | None) -> str:
    if began is None:
        return ""
    draw = "your turn: draw a card." if began.drew else "you start, without drawing a card."
    second = " You can move up a second Active." if queries.second_active(state, state.turn) else ""
    return f"{name(state, began.player)}, {draw}{second}"


def _question(state: State) -> str:
    match queries.waiting(state):
        case Promotion(player):
            return f"{name(state, player)}, who goes in next? Tap one on your Bench."
        case Coin(player, reason, spot):
            is_doomed = spot and state.pokemon(spot.player, spot.slot).hp_left <= 0
            fate = " It will be knocked out after the coins." if is_doomed else ""
            return (_COIN_QUESTIONS[reason] + fate).format(
                it=spot and card_name(spot.card),
                player=name(state, player),
                opponent=name(state, other(player)),
            )
    return ""


def _cue(state: State, happened: Sequence[events.Event]) -> str:
    if _first(happened, events.KnockedOut):
        return "knocked_out"
    if _first(happened, events.Damaged):
        return "tapped"
    return "ask" if queries.waiting(state) else "slide"


def _first(happened: Sequence[events.Event], kind: type[E]) -> E | None:
    return next((event for event in happened if isinstance(event, kind)), None)
