"""What happens in an official game, as sentences for the table, the voice and the log."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby

from companion.games.presenter import Log
from companion.language import Phrase, Words, _, ngettext, nphrase, pgettext, phrase, pphrase
from companion.official import pokemon_news
from companion.official.symbols import card_name
from companion.rules.core import other
from companion.rules.history import History, Step
from companion.rules.official import events, moves
from companion.rules.official.events import Outcome, Way
from companion.rules.official.pokemon import Spot
from companion.rules.official.state import State
from companion.rules.official.waits import CoinReason

_WAYS: dict[tuple[Way, ...], Phrase] = {
    ("last_prize",): phrase("{winner} took the last prize."),
    ("prize_lead",): phrase("{winner} took the lead in prizes."),
    ("no_pokemon",): phrase("{loser} has no Pokémon left."),
    ("no_draw",): phrase("{loser} has no card to draw."),
    ("last_prize", "no_pokemon"): phrase(
        "{winner} took the last prize, and {loser} has no Pokémon left."
    ),
    ("prize_lead", "no_pokemon"): phrase(
        "{winner} took the lead in prizes, and {loser} has no Pokémon left."
    ),
}
_AFTER_COIN: dict[tuple[CoinReason, bool], Phrase] = {  # other results have an event to tell them
    ("confused_attack", True): phrase("{pokemon} finds its target."),
    ("confused_attack", False): phrase("The attack fails."),
    ("confused_retreat", False): phrase("{pokemon} cannot get away this turn."),
    ("burned", True): phrase("The Burn does not hurt {pokemon} this time."),
    ("asleep", False): phrase("{pokemon} sleeps on."),
}
_GOES_FIRST = phrase("{name} chooses to go first.")
_GOES_SECOND = phrase("{name} chooses to go second.")
_OPENS_TURN = phrase("{name} draws a card.")
_IS_NEXT = phrase("{name} is next.")
_DRAWS = nphrase("{name} draws {count} card.", "{name} draws {count} cards.")
_TAKES = nphrase("{name} takes {count} prize!", "{name} takes {count} prizes!")
_NOW_HAS = {
    "deck": nphrase(
        "{name} now has {count} card in the deck, not {was}.",
        "{name} now has {count} cards in the deck, not {was}.",
    ),
    "prizes": nphrase(
        "{name} now has {count} prize, not {was}.", "{name} now has {count} prizes, not {was}."
    ),
}
_SPENT: dict[moves.OnceAGame, Phrase] = {
    "gx": phrase("That was {name}’s one GX attack."),
    "vstar": phrase("That was {name}’s one VSTAR Power."),
}
_PLAYS: dict[moves.TrainerKind, Phrase] = {
    "item": phrase("{name} plays a Trainer."),
    "supporter": phrase("{name} plays a Supporter."),
    "stadium": phrase("{name} plays a Stadium."),
}
_PLAYS_BY_NAME: dict[moves.TrainerKind, Phrase] = {
    "item": phrase("{name} plays a Trainer: {card}."),
    "supporter": phrase("{name} plays a Supporter: {card}."),
    "stadium": phrase("{name} plays a Stadium: {card}."),
}
# These only make the game wait, so no event tells of them.
_QUIET_MOVES: dict[type, Phrase] = {
    moves.Start: phrase("The cards are set up."),
    moves.CallCoin: phrase("A card calls for a coin."),
    moves.CheckFirst: phrase("The order of the coins is chosen."),
    moves.Retreat: phrase("A Confused Pokémon tries to retreat."),
}
UNDO_HINTS: dict[type, Words] = {
    moves.Mulligan: pphrase("taken back", "mulligan"),
    moves.Place: "Pokémon",
    moves.Start: pphrase("taken back", "start"),
    moves.Attach: pphrase("taken back", "Energy"),
    moves.Evolve: pphrase("taken back", "evolving"),
    moves.Trainer: pphrase("taken back", "Trainer"),
    moves.Power: pphrase("taken back", "Power"),
    moves.Draw: pphrase("taken back", "draw"),
    moves.CallCoin: pphrase("taken back", "card’s coin"),
    moves.Retreat: pphrase("taken back", "retreat"),
    moves.Attack: pphrase("taken back", "attack"),
    moves.EndTurn: pphrase("taken back", "pass"),
    moves.Flip: pphrase("taken back", "coin"),
    moves.CheckFirst: pphrase("taken back", "order"),
    moves.Promote: pphrase("taken back", "new Active"),
    moves.Finish: pphrase("taken back", "finish"),
    moves.Damage: pphrase("taken back", "damage"),
    moves.Heal: pphrase("taken back", "healing"),
    moves.AddEnergy: pphrase("taken back", "Energy"),
    moves.RemoveEnergy: pphrase("taken back", "Energy"),
    moves.SetCondition: pphrase("taken back", "condition"),
    moves.Switch: pphrase("taken back", "switch"),
    moves.TakeBack: pphrase("taken back", "pick-up"),
    moves.Replace: pphrase("taken back", "card"),
    moves.Devolve: pphrase("taken back", "devolving"),
    moves.SetDeck: pphrase("taken back", "deck count"),
    moves.SetPrizes: pphrase("taken back", "prizes"),
    moves.ChooseFirst: pphrase("taken back", "choice"),
    moves.Tool: pphrase("taken back", "Tool"),
    moves.RemoveTool: pphrase("taken back", "Tool"),
    moves.RemoveStadium: pphrase("taken back", "Stadium"),
    moves.TellReaction: pphrase("taken back", "answer"),
}
_UNDO_ABILITY = pphrase("taken back", "Ability")


def name(state: State, player: int) -> str:
    """Return a player's name."""
    return state.settings.players[player].name


def called(heads: bool) -> str:
    """Call the side that the coin shows."""
    return _("Heads!") if heads else _("Tails!")


def aloud(text: str) -> str:
    """Spell out the signs of a sum that voices pass over or misread."""
    times, minus = pgettext("in a sum", "times"), pgettext("in a sum", "minus")
    return text.replace("×", f"{times} ").replace("−", minus)


def how_it_ended(state: State, outcome: Outcome) -> str:
    """Tell in which ways the game was won."""
    if outcome.finished_early:
        return _("The game was finished early.")
    wins = [
        _WAYS[ways].format(winner=name(state, player), loser=name(state, other(player)))
        for player, ways in enumerate(outcome.ways)
        if ways
    ]
    if all(outcome.ways) and outcome.winner is not None:
        two, one = wins[outcome.winner], wins[other(outcome.winner)]
        return _("Two ways of winning beat one: {two} Against that, {one}", two=two, one=one)
    return " ".join(wins)


def undo_hint(step: Step) -> Words:
    """Return the word or two that name an undone step."""
    is_ability = isinstance(step.move, moves.Power) and step.after.edition.has_abilities
    return _UNDO_ABILITY if is_ability else UNDO_HINTS[type(step.move)]


def tell(step: Step) -> str:
    """Tell what happened in one step."""
    return told(step.after, step.events) or str(_QUIET_MOVES.get(type(step.move), ""))


def log(history: History, tell_whole: Callable[[Step], str]) -> Log:
    """Tell the whole game, turn by turn.

    What follows an attack stays with its turn, and the next turn opens with its draw.
    """
    lines = (line for step in history.steps for line in _dated(step, tell_whole))
    return [
        (_("Turn {turn}", turn=turn) if turn else _("Set-up"), [text for _turn, text in dated])
        for turn, dated in groupby(lines, key=lambda line: line[0])
    ]


def told(state: State, happened: Iterable[events.Event]) -> str:
    """Tell these events as sentences.

    A Pokémon is named once, and is "it" for as long as the story stays with it.
    """
    sentences, subject = [], None
    for event in happened:
        spot: Spot | None = getattr(event, "spot", None)
        if spot and (sentence := pokemon_news.tell(state, event, spot, again=spot == subject)):
            sentences.append(sentence)
            subject = None if isinstance(event, events.CardChanged) else spot
        elif sentence := _of_a_player(state, event) or _of_the_game(state, event):
            sentences.append(sentence)
            subject = None
    return " ".join(sentences)


def after_coin(state: State, flip: events.Flipped) -> str:
    """Tell what a coin has decided, unless another event does."""
    coin = flip.coin
    if coin.spot is None:
        return ""
    pokemon = pokemon_news.owned(state, coin.player, coin.spot.card)
    if coin.reason == "burned" and state.edition.burn_hurts_first:
        return "" if flip.heads else _("{pokemon} is still Burned.", pokemon=pokemon)
    return _AFTER_COIN.get((coin.reason, flip.heads), "").format(pokemon=pokemon)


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
            sentence = _GOES_FIRST if first == player else _GOES_SECOND
            return sentence.format(name=name(state, player))
        case events.Spent(player, once):
            return _SPENT[once].format(name=name(state, player))
        case events.TurnBegan(player, drew=drew):
            return (_OPENS_TURN if drew else _IS_NEXT).format(name=name(state, player))
        case events.Drew(player, count):
            return _DRAWS.format(name=name(state, player), count=count)
        case events.TrainerPlayed(player, kind, card):
            sentence = (_PLAYS_BY_NAME if card else _PLAYS)[kind]
            return sentence.format(name=name(state, player), card=card)
        case events.TurnEnded(player, passed=True):
            return _("{name} passes.", name=name(state, player))
        case events.PrizesTaken(player, count):
            return _TAKES.format(name=name(state, player), count=count)
        case events.CountSet(player, pile, was, count):
            return _NOW_HAS[pile].format(name=name(state, player), count=count, was=was)
    return ""


def _mulligan(state: State, event: events.Mulliganed) -> str:
    both = {"name": name(state, event.player), "opponent": name(state, other(event.player))}
    if event.cancelled:
        return _("{name} takes a mulligan too, which cancels one of {opponent}’s.", **both)
    if not event.draws:
        return _("{name} takes a mulligan, and {opponent} draws nothing.", **both)
    if state.edition.mulligans_cancel_out:
        return ngettext(
            "{name} takes a mulligan, and {opponent} will draw {count} extra card for it.",
            "{name} takes a mulligan, and {opponent} will draw {count} extra cards for it.",
            event.draws,
            **both,
        )
    return ngettext(
        "{name} takes a mulligan, and {opponent} draws {count} extra card.",
        "{name} takes a mulligan, and {opponent} draws {count} extra cards.",
        event.draws,
        **both,
    )


def _of_the_game(state: State, event: events.Event) -> str:
    match event:
        case events.Overruled(limits):
            return _("A card sets a rule aside: “{rule}”", rule=" ".join(map(str, limits)))
        case events.Switched(benched, active, retreat):
            going = pokemon_news.owned(state, benched.player, benched.card)
            both = {"pokemon": going, "card": card_name(active.card)}
            if retreat:
                return _("{pokemon} retreats, and {card} is Active.", **both)
            return _("{pokemon} goes to the Bench, and {card} is Active.", **both)
        case events.Flipped(heads=heads):
            return f"{called(heads)} {after_coin(state, event)}".strip()
        case events.StadiumRemoved(card):
            return _("{card} leaves play.", card=card) if card else _("The Stadium leaves play.")
        case events.GameEnded(outcome):
            return how_it_ended(state, outcome)
    return ""
