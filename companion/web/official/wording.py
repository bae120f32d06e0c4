"""What happens in an official game, as sentences for the table, the voice and the log."""

from collections.abc import Iterable

from companion.rules.core import other
from companion.rules.history import Step
from companion.rules.official import events, moves
from companion.rules.official.damage import Working
from companion.rules.official.outcome import Outcome, Way
from companion.rules.official.pokemon import POISON_DAMAGE, Cause, Spot
from companion.rules.official.slots import ACTIVE_SLOTS
from companion.rules.official.state import State
from companion.rules.official.waits import CoinReason
from companion.web.official.symbols import card_name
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
}


def name(state: State, player: int) -> str:
    return state.settings.players[player].name


def owned(state: State, spot: Spot) -> str:
    return f"{name(state, spot.player)}’s {card_name(spot.card)}"


def face(heads: bool) -> str:
    return "Heads" if heads else "Tails"


def working(sum_: Working) -> str:
    """Such as "30 + 10 Darkness, ×2 Weakness = 80"."""
    steps = ", ".join(
        f"{step.sign}{'' if step.sign == '×' else ' '}{step.amount} {step.rule}"
        for step in sum_.steps
    )
    return f"{sum_.base} {steps} = {sum_.total}" if steps else str(sum_.base)


def how_it_ended(state: State, outcome: Outcome) -> str:
    if outcome.finished_early:
        return "The game was finished early."
    reasons = (
        _WAYS[way].format(winner=name(state, player), loser=name(state, other(player)))
        for player, ways in enumerate(outcome.ways)
        for way in ways
    )
    return f"{', and '.join(reasons)}."


def undo_hint(step: Step) -> str:
    return UNDO_HINTS[type(step.move)]


def tell(step: Step) -> str:
    return told(step.after, step.events) or _QUIET_MOVES.get(type(step.move), "")


def told(state: State, happened: Iterable[events.Event]) -> str:
    """A Pokémon is named once, and is "it" for as long as the story stays with it."""
    sentences, subject = [], None
    for event in happened:
        spot: Spot | None = getattr(event, "spot", None)
        if spot and (deed := _deed(event) or _fate(event)):
            sentences.append(f"{'It' if spot == subject else owned(state, spot)} {deed}")
            subject = spot
        elif sentence := _of_a_player(state, event) or _of_the_game(state, event):
            sentences.append(sentence)
            subject = None
    return " ".join(sentences)


def _of_a_player(state: State, event: events.Event) -> str:
    match event:
        case events.Mulliganed(player, draws):
            extra = counted(draws, "extra card") if draws else "nothing"
            opponent = name(state, other(player))
            return f"{name(state, player)} takes a mulligan, and {opponent} draws {extra}."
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


def _deed(event: events.Event) -> str:
    match event:
        case events.Placed(spot) | events.Promoted(spot):
            return "is Active." if spot.slot in ACTIVE_SLOTS else "joins the Bench."
        case events.Attached(energy=energy):
            return f"gets {energy} Energy."
        case events.EnergyDiscarded(energy=energy):
            return f"discards {', '.join(energy)} Energy."
        case events.PowerUsed(name=title):
            return f"uses {title or 'its Power'}."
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
        case events.KnockedOut():
            return "is knocked out!"
    return ""


def _of_the_game(state: State, event: events.Event) -> str:
    match event:
        case events.Overruled(limits):
            return f"A card sets a rule aside: “{' '.join(limits)}”"
        case events.CardChanged(spot, was, how):
            card = spot.card.name or f"one with {spot.card.hp} HP"
            return f"{name(state, spot.player)}’s {card_name(was)} {_CHANGES[how]} {card}."
        case events.Switched(benched, active, retreat):
            verb = "retreats" if retreat else "goes to the Bench"
            return f"{owned(state, benched)} {verb}, and {card_name(active.card)} is Active."
        case events.Flipped(coin, heads):
            it = coin.spot and owned(state, coin.spot)
            result = _AFTER_COIN.get((coin.reason, heads), "").format(it=it)
            return f"{face(heads)}! {result}".strip()
        case events.GameEnded(outcome):
            return how_it_ended(state, outcome)
    return ""
