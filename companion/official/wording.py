"""What happens in an official game, as sentences for the table, the voice and the log."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby

from companion.games.presenter import Log
from companion.official.symbols import card_name
from companion.rules.core import other
from companion.rules.history import History, Step
from companion.rules.official import attacks, events, moves
from companion.rules.official.cards import Card
from companion.rules.official.damage import Working
from companion.rules.official.editions import ACTIVE_SLOTS
from companion.rules.official.events import Outcome, Way
from companion.rules.official.pokemon import POISON_DAMAGE, Cause, Spot
from companion.rules.official.state import State
from companion.rules.official.waits import CoinReason
from companion.web.words import counted

CAUSES: dict[Cause, str] = {
    "attack": "an attack",
    "recoil": "its own attack",
    "confusion": "Confusion",
    "poison": "Poison",
    "burn": "its Burn",
    "by_hand": "a change by hand",
}
_WAYS: dict[Way, str] = {
    "last_prize": "{winner} took the last prize",
    "no_pokemon": "{loser} has no Pokémon left",
    "no_draw": "{loser} has no card to draw",
    "prize_lead": "{winner} took the lead in prizes",
}
_REACTIONS = {
    "weak": "is weak to {}.",
    "resists": "resists {}.",
    "neither": "is not weak to {}, and does not resist it.",
}
_CHANGES = {"evolved": "evolves into", "devolved": "goes back to", "replaced": "is really"}
_AFTER_COIN: dict[tuple[CoinReason, bool], str] = {  # other results have an event to tell them
    ("confused_attack", True): "{it} finds its target.",
    ("confused_attack", False): "The attack fails.",
    ("confused_retreat", False): "{it} cannot get away this turn.",
    ("burned", True): "The Burn does not hurt {it} this time.",
    ("asleep", False): "{it} sleeps on.",
}
# These only make the game wait, so no event tells of them.
_QUIET_MOVES: dict[type, str] = {
    moves.Start: "The cards are set up.",
    moves.CallCoin: "A card calls for a coin.",
    moves.CheckFirst: "The order of the coins is chosen.",
    moves.Retreat: "A Confused Pokémon tries to retreat.",
}
UNDO_HINTS: dict[type, str] = {
    moves.Mulligan: "mulligan",
    moves.Place: "Pokémon",
    moves.Start: "start",
    moves.Attach: "Energy",
    moves.Evolve: "evolving",
    moves.Trainer: "Trainer",
    moves.Power: "Power",
    moves.Draw: "draw",
    moves.CallCoin: "card’s coin",
    moves.Retreat: "retreat",
    moves.Attack: "attack",
    moves.EndTurn: "pass",
    moves.Flip: "coin",
    moves.CheckFirst: "order",
    moves.Promote: "new Active",
    moves.Finish: "finish",
    moves.Damage: "damage",
    moves.Heal: "healing",
    moves.AddEnergy: "Energy",
    moves.RemoveEnergy: "Energy",
    moves.SetCondition: "condition",
    moves.Switch: "switch",
    moves.TakeBack: "pick-up",
    moves.Replace: "card",
    moves.Devolve: "devolving",
    moves.SetDeck: "deck count",
    moves.SetPrizes: "prizes",
    moves.ChooseFirst: "choice",
    moves.Tool: "Tool",
    moves.RemoveTool: "Tool",
    moves.RemoveStadium: "Stadium",
    moves.TellReaction: "answer",
}


def name(state: State, player: int) -> str:
    """Return a player's name."""
    return state.settings.players[player].name


def face(heads: bool) -> str:
    """Return the name of a side of the coin."""
    return "Heads" if heads else "Tails"


def working(sum_: Working) -> str:
    """Write out a sum, such as "30 + 10 Darkness, ×2 Weakness = 80"."""
    steps = ", ".join(
        f"{step.sign}{'' if step.sign == '×' else ' '}{step.amount} {step.rule}"
        for step in sum_.steps
    )
    return f"{sum_.base} {steps} = {sum_.total}" if steps else str(sum_.base)


def how_it_ended(state: State, outcome: Outcome) -> str:
    """Tell in which ways the game was won."""
    if outcome.finished_early:
        return "The game was finished early."
    first, second = (
        ", and ".join(
            _WAYS[way].format(winner=name(state, player), loser=name(state, other(player)))
            for way in ways
        )
        for player, ways in enumerate(outcome.ways)
    )
    if first and second and outcome.winner is not None:
        two, one = (second, first) if outcome.winner else (first, second)
        return f"Two ways of winning beat one: {two}. Against that, {one}."
    return f"{', and '.join(filter(None, (first, second)))}."


def undo_hint(step: Step) -> str:
    """Return the word or two that name an undone step."""
    is_power = isinstance(step.move, moves.Power)
    return step.after.edition.power if is_power else UNDO_HINTS[type(step.move)]


def tell(step: Step) -> str:
    """Tell what happened in one step."""
    return told(step.after, step.events) or _QUIET_MOVES.get(type(step.move), "")


def log(history: History, tell_whole: Callable[[Step], str]) -> Log:
    """Tell the whole game, turn by turn.

    What follows an attack stays with its turn, and the next turn opens with its draw.
    """
    lines = (line for step in history.steps for line in _dated(step, tell_whole))
    return [
        (f"Turn {turn}" if turn else "Set-up", [text for _, text in dated])
        for turn, dated in groupby(lines, key=lambda line: line[0])
    ]


def told(state: State, happened: Iterable[events.Event]) -> str:
    """Tell these events as sentences.

    A Pokémon is named once, and is "it" for as long as the story stays with it.
    """
    sentences, subject = [], None
    for event in happened:
        spot: Spot | None = getattr(event, "spot", None)
        if spot and (deed := _deed(state, event) or _fate(event)):
            sentences.append(f"{'It' if spot == subject else _owned(state, spot)} {deed}")
            subject = spot
        elif sentence := _of_a_player(state, event) or _of_the_game(state, event):
            sentences.append(sentence)
            subject = None
    return " ".join(sentences)


def _owned(state: State, spot: Spot) -> str:
    return f"{name(state, spot.player)}’s {card_name(spot.card)}"


def _dated(step: Step, tell_whole: Callable[[Step], str]) -> Iterator[tuple[int, str]]:
    turn = step.before.turn_number
    if turn == step.after.turn_number:
        yield turn, tell_whole(step)
        return
    began = next(i for i, each in enumerate(step.events) if isinstance(each, events.TurnBegan))
    if ending := told(step.after, step.events[:began]):
        yield turn, ending
    yield turn + 1, told(step.after, step.events[began:])


def _of_a_player(state: State, event: events.Event) -> str:
    match event:
        case events.Mulliganed():
            return _mulligan(state, event)
        case events.FirstChosen(player, first):
            return (
                f"{name(state, player)} chooses to go {'first' if first == player else 'second'}."
            )
        case events.Spent(player, used):
            return f"That was {name(state, player)}’s one {attacks.ONCE_NAMES[used]}."
        case events.TurnBegan(player, drew=drew):
            return f"{name(state, player)} {'draws a card' if drew else 'is next'}."
        case events.Drew(player, count):
            return f"{name(state, player)} draws {counted(count, 'card')}."
        case events.TrainerPlayed(player, kind, title):
            card = "a Trainer" if kind == "item" else f"a {kind.capitalize()}"
            return f"{name(state, player)} plays {card}{f': {title}' if title else ''}."
        case events.TurnEnded(player, passed=True):
            return f"{name(state, player)} passes."
        case events.PrizesTaken(player, count):
            return f"{name(state, player)} takes {counted(count, 'prize')}!"
        case events.CountSet(player, pile, was, count):
            now = f"{counted(count, 'card')} in the deck" if pile == "deck" else None
            return f"{name(state, player)} now has {now or counted(count, 'prize')}, not {was}."
    return ""


def _mulligan(state: State, event: events.Mulliganed) -> str:
    who, opponent = name(state, event.player), name(state, other(event.player))
    if event.cancelled:
        return f"{who} takes a mulligan too, which cancels one of {opponent}’s."
    extra = counted(event.draws, "extra card") if event.draws else "nothing"
    if state.edition.mulligans_cancel_out:
        return f"{who} takes a mulligan, and {opponent} will draw {extra} for it."
    return f"{who} takes a mulligan, and {opponent} draws {extra}."


def _deed(state: State, event: events.Event) -> str:
    match event:
        case events.Placed(spot) | events.Promoted(spot):
            return "is Active." if spot.slot in ACTIVE_SLOTS else "joins the Bench."
        case events.Attached(energy=energy):
            return f"gets {energy} Energy."
        case events.EnergyDiscarded(energy=energy):
            return f"discards {', '.join(energy)} Energy."
        case events.PowerUsed(name=title):
            return f"uses {title or f'its {state.edition.power}'}."
        case events.ToolChanged(name=title, is_on=True, extra_hp=extra_hp) if extra_hp:
            return f"gets {title or 'a Tool'}, and {extra_hp} more HP."
        case events.ToolChanged(name=title, extra_hp=extra_hp) if extra_hp:
            return f"loses {title or 'its Tool'}, and the {extra_hp} HP that it gave."
        case events.ToolChanged(name=title, is_on=is_on):
            return f"gets {title or 'a Tool'}." if is_on else f"loses {title or 'its Tool'}."
        case events.Attacked(name=title):
            return f"uses {title}." if title else "attacks."
        case events.TakenBack():
            return "leaves play, for no prize."
    return ""


def _fate(event: events.Event) -> str:
    match event:
        case events.Damaged(working=sum_, cause=cause):
            source = "" if cause in ("attack", "by_hand") else f" from {CAUSES[cause]}"
            return f"takes {working(sum_)} damage{source}."
        case events.Healed(amount=amount):
            return f"heals {amount}."
        case events.ConditionBegan(condition=condition, poison=poison):
            strength = f", for {poison} a turn" if poison > POISON_DAMAGE else ""
            return f"is {condition.capitalize()}{strength}."
        case events.ConditionEnded(condition=condition, cure=cure):
            return "wakes up!" if cure == "woke" else f"is no longer {condition.capitalize()}."
        case events.KnockedOut(spot) if spot.card.prizes == 0:
            return "is knocked out, for no prize."
        case events.KnockedOut():
            return "is knocked out!"
        case events.ReactionTold(to=kind, reaction=reaction):
            return _REACTIONS[reaction].format(kind)
    return ""


def _correction(state: State, spot: Spot, was: Card) -> str:
    """What has changed about a card that keeps its name."""
    it, prizes = _owned(state, spot), spot.card.prizes_given(state.edition)
    changes = []
    if spot.card.hp != was.hp:
        changes.append(f"{it} has {spot.card.hp} HP, not {was.hp}.")
    if prizes != was.prizes_given(state.edition):
        changes.append(f"{it} is worth {counted(prizes, 'prize')}.")
    return " ".join(changes) or f"{it} is corrected."


def _of_the_game(state: State, event: events.Event) -> str:
    match event:
        case events.Overruled(limits):
            return f"A card sets a rule aside: “{' '.join(limits)}”"
        case events.CardChanged(spot, was, "replaced") if was.name and was.name == spot.card.name:
            return _correction(state, spot, was)
        case events.CardChanged(spot, was, how):
            card = spot.card.name or f"one with {spot.card.hp} HP"
            return f"{name(state, spot.player)}’s {card_name(was)} {_CHANGES[how]} {card}."
        case events.Switched(benched, active, retreat):
            verb = "retreats" if retreat else "goes to the Bench"
            return f"{_owned(state, benched)} {verb}, and {card_name(active.card)} is Active."
        case events.Flipped(coin, heads):
            it = coin.spot and _owned(state, coin.spot)
            result = _AFTER_COIN.get((coin.reason, heads), "")
            if coin.reason == "burned" and state.edition.burn_hurts_first:
                result = "" if heads else "{it} is still Burned."
            return f"{face(heads)}! {result.format(it=it)}".strip()
        case events.StadiumRemoved(title):
            return f"{title or 'The Stadium'} leaves play."
        case events.GameEnded(outcome):
            return how_it_ended(state, outcome)
    return ""
