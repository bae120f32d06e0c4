"""What the table says right now: what has just happened, and what to do next."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from companion.language import Phrase, Words, _, ngettext, phrase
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

E = TypeVar("E", bound=events.Event)

_COIN_QUESTIONS: dict[CoinReason, Phrase] = {
    "first_turn": phrase("Who starts? Heads for {name}, tails for {opponent}."),
    "confused_attack": phrase("{card} is Confused. Heads attacks; tails hurts itself."),
    "confused_retreat": phrase("{card} is Confused. Heads retreats; tails stays."),
    "burned": phrase("{card} is Burned. Tails hurts it."),
    "asleep": phrase("{card} is Asleep. Heads wakes it up."),
    "card": phrase("{name}, flip the coin for your card."),
}
_OPENING_COIN = phrase("Heads, {name} chooses who starts. Tails, {opponent} does.")
_CURING_COIN = phrase("{card} is Burned. Heads cures it.")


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
            return _("Knocked out!")
        if not self.blow:
            return ""
        return _("Weak spot!") if self.is_weak else _("Hit!")

    @property
    def spoken(self) -> str:
        """Return all of the words as one text, for the voice."""
        headline = self.headline if self.headline.endswith("!") else f"{self.headline}."
        text = " ".join(filter(None, (headline, self.story, self.instruction, self.question)))
        return wording.aloud(text)


def narrate(history: History) -> Narration:
    """Tell what the last move or Undo did, and what the players must do next."""
    state: State = history.state
    happened = history.steps[-1].events if history.steps else ()
    if undone := history.just_undone:
        instruction = _("Make the real cards match the screen.")
        narration = Narration(
            _("Took back: {what}", what=wording.undo_hint(undone)),
            instruction=instruction,
            cue="undo",
        )
    elif state.phase == "toss" and not history.steps:
        instruction = _("Shuffle your decks, but do not draw yet.")
        story = _("The first to lead in prizes wins.") if state.settings.is_sudden_death else ""
        narration = Narration(_opening(state), story, instruction, cue="slide")
    elif state.phase == "setup":
        narration = _setting_up(state, happened)
    else:
        narration = _playing(state, happened)
    return replace(narration, question=_question(state))


def _opening(state: State) -> str:
    return _exclaimed(state.edition.decider) if state.settings.is_sudden_death else _("Get ready")


def _exclaimed(title: Words) -> str:
    return _("{title}!", title=title)


def _setting_up(state: State, happened: Sequence[events.Event]) -> Narration:
    story, cue = wording.told(state, happened), "slide"
    unready = [player for player in SEATS if not state.sides[player].actives]
    if mulligan := _first(happened, events.Mulliganed):
        who = name(state, mulligan.player)
        instruction = _(
            "{name}, show your hand, shuffle and draw {size} again.", name=who, size=HAND_SIZE
        )
        return Narration(_("Mulligan!"), story, instruction, cue=cue)
    if len(unready) == len(SEATS):
        instruction = _(
            "Shuffle, cut and draw {size} cards. Then put down a Basic Pokémon.", size=HAND_SIZE
        )
        return Narration(_opening(state), story, instruction, cue=cue)
    if unready:
        instruction = _("{name}, put down a Basic Pokémon too.", name=name(state, unready[0]))
        return Narration(_("Get ready"), story, instruction, cue=cue)
    instruction = ngettext(
        "Bench more Basics if you like. Lay out {count} prize each.",
        "Bench more Basics if you like. Lay out {count} prizes each.",
        state.settings.prizes,
    )
    for player, side in enumerate(state.sides):
        if side.extra_draws and state.edition.mulligans_cancel_out:
            instruction += " " + ngettext(
                "Then {name} draws {count} extra card.",
                "Then {name} draws {count} extra cards.",
                side.extra_draws,
                name=name(state, player),
            )
    return Narration(_("Nearly there"), instruction=instruction, cue=cue)


def _playing(state: State, happened: Sequence[events.Event]) -> Narration:
    # The headline has the coin and the attack, and the instruction the prizes and the new turn.
    told_elsewhere = (events.Flipped, events.Attacked, events.TurnBegan, events.PrizesTaken)
    news = [each for each in happened if not isinstance(each, told_elsewhere)]
    prizes = wording.told(state, [e for e in happened if isinstance(e, events.PrizesTaken)])
    damaged = [event for event in happened if isinstance(event, events.Damaged)]
    blows = [
        event.working
        for event in damaged
        if event.cause == "attack" and event.spot.slot in ACTIVE_SLOTS
    ]
    attack, began = _first(happened, events.Attacked), _first(happened, events.TurnBegan)
    flip = _first(happened, events.Flipped)
    decided = wording.after_coin(state, flip) if flip else ""
    return Narration(
        headline=_headline(state, happened),
        story=f"{decided} {wording.told(state, news)}".strip(),
        instruction=f"{prizes} {_instruction(state, began)}".strip(),
        cue=_cue(state, happened),
        flip=flip,
        blow=sum(each.total for each in blows) if blows else None,
        hurt=frozenset((event.spot.player, event.spot.slot) for event in damaged),
        attacker=attack.spot if attack and not state.held else None,
        fallen=tuple(each.spot for each in happened if isinstance(each, events.KnockedOut)),
        is_weak=any(step.rule == "weakness" for each in blows for step in each.steps),
    )


def _headline(state: State, happened: Sequence[events.Event]) -> str:
    if flip := _first(happened, events.Flipped):
        return wording.called(flip.heads)
    if _first(happened, events.KnockedOut):
        return _("Knocked out!")
    if attack := _first(happened, events.Attacked):
        return _exclaimed(attack.name) if attack.name else _("Attack!")
    if arrival := _first(happened, events.Promoted) or _first(happened, events.Placed):
        return _("Go, {card}!", card=card_name(arrival.spot.card))
    if (change := _first(happened, events.CardChanged)) and change.how == "evolved":
        return _("It evolves!")
    if state.phase == "turn":
        return _("{name}’s turn", name=name(state, state.turn))
    return _("Here we go!") if state.phase == "toss" else str(state.edition.between_turns)


def _instruction(state: State, began: events.TurnBegan | None) -> str:
    if began is None:
        return ""
    who = name(state, began.player)
    if began.number == 1 and state.edition.first_turn_is_limited:
        draw = _("{name}, you start: draw a card. No attack and no Supporter this turn.", name=who)
    elif began.drew:
        draw = _("{name}, your turn: draw a card.", name=who)
    else:
        draw = _("{name}, you start, without drawing a card.", name=who)
    second = (
        _("You can move up a second Active.") if queries.second_active(state, state.turn) else ""
    )
    return f"{draw} {second}".strip()


def _question(state: State) -> str:
    match queries.waiting(state):
        case Promotion(player):
            return _("{name}, who goes in next? Tap one on your Bench.", name=name(state, player))
        case Choice(player):
            return _("{name}, do you go first or second?", name=name(state, player))
        case Coin(player, reason, spot):
            is_doomed = spot and state.pokemon(spot.player, spot.slot).hp_left <= 0
            fate = _("It will be knocked out after the coins.") if is_doomed else ""
            question = _coin_question(state, reason).format(
                card=spot and _asked_about(state, spot),
                name=name(state, player),
                opponent=name(state, other(player)),
            )
            return f"{question} {fate}".strip()
    return ""


def _coin_question(state: State, reason: CoinReason) -> Phrase:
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
