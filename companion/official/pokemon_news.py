"""What one Pokémon does and what befalls it, as sentences.

{pokemon} is the Pokémon with its owner, as `owned` words it. Translations begin with it.
"""

from typing import NamedTuple

from companion.language import Phrase, Words, _, ngettext, nphrase, phrase
from companion.official.symbols import ENERGY_CARDS, energy_list, working
from companion.rules.official import events
from companion.rules.official.cards import Card, Reaction
from companion.rules.official.editions import ACTIVE_SLOTS
from companion.rules.official.pokemon import POISON_DAMAGE, Cause, Condition, Spot
from companion.rules.official.state import State
from companion.web.words import type_name


class _Fate(NamedTuple):
    """A sentence that names its Pokémon, and the one for when the story is about it already."""

    first: Phrase
    again: Phrase


_HURT = _Fate(
    nphrase("{pokemon} takes {sum} damage.", "{pokemon} takes {sum} damage."),
    nphrase("It takes {sum} damage.", "It takes {sum} damage."),
)
_HURT_BY: dict[Cause, _Fate] = {
    "attack": _HURT,
    "by_hand": _HURT,
    "recoil": _Fate(
        nphrase(
            "{pokemon} takes {sum} damage from its own attack.",
            "{pokemon} takes {sum} damage from its own attack.",
        ),
        nphrase(
            "It takes {sum} damage from its own attack.",
            "It takes {sum} damage from its own attack.",
        ),
    ),
    "confusion": _Fate(
        nphrase(
            "{pokemon} takes {sum} damage from Confusion.",
            "{pokemon} takes {sum} damage from Confusion.",
        ),
        nphrase("It takes {sum} damage from Confusion.", "It takes {sum} damage from Confusion."),
    ),
    "poison": _Fate(
        nphrase(
            "{pokemon} takes {sum} damage from Poison.", "{pokemon} takes {sum} damage from Poison."
        ),
        nphrase("It takes {sum} damage from Poison.", "It takes {sum} damage from Poison."),
    ),
    "burn": _Fate(
        nphrase(
            "{pokemon} takes {sum} damage from its Burn.",
            "{pokemon} takes {sum} damage from its Burn.",
        ),
        nphrase("It takes {sum} damage from its Burn.", "It takes {sum} damage from its Burn."),
    ),
}
_BEGAN: dict[Condition, _Fate] = {
    "asleep": _Fate(phrase("{pokemon} is Asleep."), phrase("It is Asleep.")),
    "burned": _Fate(phrase("{pokemon} is Burned."), phrase("It is Burned.")),
    "confused": _Fate(phrase("{pokemon} is Confused."), phrase("It is Confused.")),
    "paralyzed": _Fate(phrase("{pokemon} is Paralyzed."), phrase("It is Paralyzed.")),
    "poisoned": _Fate(phrase("{pokemon} is Poisoned."), phrase("It is Poisoned.")),
}
_ENDED: dict[Condition, _Fate] = {
    "asleep": _Fate(phrase("{pokemon} is no longer Asleep."), phrase("It is no longer Asleep.")),
    "burned": _Fate(phrase("{pokemon} is no longer Burned."), phrase("It is no longer Burned.")),
    "confused": _Fate(
        phrase("{pokemon} is no longer Confused."), phrase("It is no longer Confused.")
    ),
    "paralyzed": _Fate(
        phrase("{pokemon} is no longer Paralyzed."), phrase("It is no longer Paralyzed.")
    ),
    "poisoned": _Fate(
        phrase("{pokemon} is no longer Poisoned."), phrase("It is no longer Poisoned.")
    ),
}
_BADLY_POISONED = _Fate(
    phrase("{pokemon} is Poisoned, for {amount} a turn."),
    phrase("It is Poisoned, for {amount} a turn."),
)
_WOKE = _Fate(phrase("{pokemon} wakes up!"), phrase("It wakes up!"))
_HEALED = _Fate(phrase("{pokemon} heals {amount}."), phrase("It heals {amount}."))
_DISCARDED = _Fate(
    phrase("{pokemon} discards {types} Energy."), phrase("It discards {types} Energy.")
)
_FELL = _Fate(phrase("{pokemon} is knocked out!"), phrase("It is knocked out!"))
_FELL_FOR_NOTHING = _Fate(
    phrase("{pokemon} is knocked out, for no prize."), phrase("It is knocked out, for no prize.")
)
_REACTIONS: dict[Reaction, Phrase] = {
    "weak": phrase("{pokemon} is weak to {type}."),
    "resists": phrase("{pokemon} resists {type}."),
    "neither": phrase("{pokemon} is not weak to {type}, and does not resist it."),
}
_BECOMES = {
    "evolved": phrase("{pokemon} evolves into {card}."),
    "devolved": phrase("{pokemon} goes back to {card}."),
    "replaced": phrase("{pokemon} is really {card}."),
}
_BECOMES_UNNAMED = {
    "evolved": phrase("{pokemon} evolves into one with {hp} HP."),
    "devolved": phrase("{pokemon} goes back to one with {hp} HP."),
    "replaced": phrase("{pokemon} is really one with {hp} HP."),
}


def owned(state: State, player: int, card: Card) -> str:
    """Name a Pokémon with its owner, to begin a sentence."""
    owner = state.settings.players[player].name
    if card.name:
        return _("{owner}’s {card}", owner=owner, card=card.shown_name)
    return _("{owner}’s Pokémon", owner=owner)


def tell(state: State, event: events.Event, spot: Spot, *, again: bool) -> str:
    """Tell an event of the Pokémon at `spot`. With `again`, the last sentence was about it too."""
    if isinstance(event, events.CardChanged):
        return _change(state, event)
    pokemon = owned(state, spot.player, spot.card)
    if found := _fate(event):
        fate, blanks = found
        return (fate.again if again else fate.first).format(pokemon=pokemon, **blanks)
    return _deed(state, event).format(pokemon=pokemon)


def _fate(event: events.Event) -> tuple[_Fate, dict[str, object]] | None:
    """What can follow other news of the same Pokémon."""
    match event:
        case events.Damaged(working=sum_, cause=cause):
            return _HURT_BY[cause], {"sum": working(sum_), "count": sum_.total}
        case events.Healed(amount=amount):
            return _HEALED, {"amount": amount}
        case events.EnergyDiscarded(energy=energy):
            return _DISCARDED, {"types": energy_list(energy)}
        case events.ConditionBegan(condition=condition, poison=poison):
            fate = _BADLY_POISONED if poison > POISON_DAMAGE else _BEGAN[condition]
            return fate, {"amount": poison}
        case events.ConditionEnded(condition=condition, cure=cure):
            return _WOKE if cure == "woke" else _ENDED[condition], {}
        case events.KnockedOut(spot):
            return _FELL_FOR_NOTHING if spot.card.prizes == 0 else _FELL, {}
    return None


def _deed(state: State, event: events.Event) -> Words:
    """What opens a move's story."""
    match event:
        case events.Placed(spot) | events.Promoted(spot):
            is_active = spot.slot in ACTIVE_SLOTS
            return (
                phrase("{pokemon} is Active.")
                if is_active
                else phrase("{pokemon} joins the Bench.")
            )
        case events.Attached(energy=energy):
            return phrase("{pokemon} gets {energy}.", energy=ENERGY_CARDS[energy])
        case events.PowerUsed(name=title) | events.Attacked(name=title) if title:
            return phrase("{pokemon} uses {title}.", title=title)
        case events.Attacked():
            return phrase("{pokemon} attacks.")
        case events.PowerUsed():
            return _unnamed_power(state, event)
        case events.ToolChanged(is_on=is_on):
            return _tool_given(event) if is_on else _tool_lost(event)
        case events.TakenBack():
            return phrase("{pokemon} leaves play, for no prize.")
        case events.ReactionTold(reaction=reaction, to=to):
            return _REACTIONS[reaction].about(type=type_name(to))
    return ""


def _unnamed_power(state: State, event: events.PowerUsed) -> Phrase:
    if event.once == "vstar":
        return phrase("{pokemon} uses its VSTAR Power.")
    if state.edition.has_abilities:
        return phrase("{pokemon} uses its Ability.")
    return phrase("{pokemon} uses its Power.")


def _tool_given(event: events.ToolChanged) -> Phrase:
    tool, hp = event.name, event.extra_hp
    if tool and hp:
        return phrase("{pokemon} gets {tool}, and {hp} more HP.", tool=tool, hp=hp)
    if hp:
        return phrase("{pokemon} gets a Tool, and {hp} more HP.", hp=hp)
    return phrase("{pokemon} gets {tool}.", tool=tool) if tool else phrase("{pokemon} gets a Tool.")


def _tool_lost(event: events.ToolChanged) -> Phrase:
    tool, hp = event.name, event.extra_hp
    if tool and hp:
        return phrase("{pokemon} loses {tool}, and the {hp} HP that it gave.", tool=tool, hp=hp)
    if hp:
        return phrase("{pokemon} loses its Tool, and the {hp} HP that it gave.", hp=hp)
    return (
        phrase("{pokemon} loses {tool}.", tool=tool)
        if tool
        else phrase("{pokemon} loses its Tool.")
    )


def _change(state: State, event: events.CardChanged) -> str:
    card, was = event.spot.card, event.was
    pokemon = owned(state, event.spot.player, was)
    if event.how == "replaced" and was.name and was.shown_name == card.shown_name:
        return _correction(state, pokemon, was, card)
    sentence = (_BECOMES if card.name else _BECOMES_UNNAMED)[event.how]
    return sentence.format(pokemon=pokemon, card=card.shown_name, hp=card.hp)


def _correction(state: State, pokemon: str, was: Card, card: Card) -> str:
    """What has changed about a card that keeps its name."""
    changes, prizes = [], card.prizes_given(state.edition)
    if card.hp != was.hp:
        changes.append(
            _("{pokemon} has {hp} HP, not {was}.", pokemon=pokemon, hp=card.hp, was=was.hp)
        )
    if prizes != was.prizes_given(state.edition):
        changes.append(
            ngettext(
                "{pokemon} is worth {count} prize.",
                "{pokemon} is worth {count} prizes.",
                prizes,
                pokemon=pokemon,
            )
        )
    return " ".join(changes) or _("{pokemon} is corrected.", pokemon=pokemon)
