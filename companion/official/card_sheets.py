"""The sheets that ask which card it is: to put it down, to evolve, or to correct one."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from flask import Response
from msgspec.structs import replace
from wtforms import SelectField, ValidationError

from companion.catalogue import fossils, lineage, spelling
from companion.catalogue.conversion import printed_prizes, to_official
from companion.catalogue.languages import english_id
from companion.catalogue.own import is_still
from companion.catalogue.printing import Printing
from companion.catalogue.typed import english_name, printed_grown_up
from companion.decks import finder
from companion.decks.card_form import CardForm, attack_data, card_data
from companion.games.replay import Game
from companion.language import Words, _, phrase, pphrase
from companion.official import sheet, suggestions
from companion.official.sheet import TypedForm
from companion.photos.at_table import CameraPickForm
from companion.rules.core import MAX_CARD_NAME, MAX_POINTS
from companion.rules.official import limits, moves, queries
from companion.rules.official.cards import MAX_COST, Card, CardAttack
from companion.rules.official.editions import Edition, Slot
from companion.rules.official.limits import Limit
from companion.rules.official.names import MOST_PRIZES, is_parent
from companion.rules.official.state import State
from companion.rules.text import as_json
from companion.rules.types import TYPES, Type
from companion.web.context import get_catalogue
from companion.web.fields import (
    ChoiceField,
    MenuField,
    NumberField,
    TextField,
    choice,
    type_choices,
    type_field,
)

blueprint = sheet.make_blueprint("official_card")

Purpose = Literal["place", "evolve", "correct"]

_WORTH: list[tuple[int, Words]] = [
    (0, pphrase("prizes", "None")),
    *((count, str(count)) for count in range(1, MOST_PRIZES + 1)),
]
_PRIZES = [
    choice("", phrase("As its name says")),
    *(choice(str(count), label) for count, label in _WORTH),
]


class Offer(NamedTuple):
    """A known card, and the move that one tap on it makes."""

    card: Card
    move: str
    takes_rare_candy: bool = False


class OfficialCardForm(CameraPickForm, TypedForm, CardForm):
    """What the official game adds to the form for typing a card. Only the HP is needed."""

    weakness = type_field(phrase("Weakness"))
    resistance = type_field(phrase("Resistance"))
    retreat = NumberField(phrase("Retreat cost"), low=0, high=MAX_COST, optional=True)
    evolves_from = TextField(phrase("Evolves from"), longest=MAX_CARD_NAME)
    prizes = MenuField(phrase("Prizes for its knockout"), choices=_PRIZES, default="")

    # These two are for a card that is known only by a tap on its HP.
    just_hp = NumberField(phrase("HP"), low=1, high=MAX_POINTS, optional=True)
    worth = ChoiceField(phrase("With no name: how many prizes?"), _WORTH, int, default=1)

    @staticmethod
    def data_of(card: Card) -> dict[str, Any]:
        """Return what fills the form in with this card."""
        prizes = None if card.prizes == printed_prizes(card.name) else card.prizes
        return card_data(card.shown_name, card.hp, card.types, card.attacks) | {
            "weakness": next(iter(card.weakness), ""),
            "resistance": next(iter(card.resistance), ""),
            "retreat": card.retreat,
            "evolves_from": card.shown_parent,
            "prizes": "" if prizes is None else str(prizes),
        }

    def validate(self, extra_validators: Any = None) -> bool:
        """Check the fields that count: few do for a fossil, or for a tap on an HP."""
        if fossil := _fossil(self.card_id.data or ""):
            self.picked = Printing.from_fossil(fossil)
            return self.version.validate(self)
        if self.just_hp.data:
            return all(field.validate(self) for field in (self.version, self.just_hp, self.worth))
        return super().validate(extra_validators)

    def validate_prizes(self, field: SelectField) -> None:
        if not field.data and len(fossils.prizes(_in_english(self.name.data or ""))) > 1:
            raise ValidationError(
                _("Some cards of that name give a prize, and some give none. Choose.")
            )

    def card(self, corrected: Card | None = None) -> Card:
        """Return the card that was picked, tapped or typed.

        A `corrected` card keeps what the form does not show, for as long as it is that card.
        """
        if self.picked:
            return to_official(self.picked)
        if self.just_hp.data:
            return Card(
                hp=self.just_hp.data, prizes=None if self.worth.data == 1 else self.worth.data
            )
        typed, parent = self.name.data or "", self.evolves_from.data or None
        is_same = corrected and (is_still(corrected, typed) or not corrected.name)
        was = corrected if corrected and is_same else Card(hp=1)
        name = was.name if typed == was.shown_name else _in_english(typed)
        if parent != was.shown_parent:
            english = parent and _in_english(parent)
            kin = (parent,) if parent and parent != english else ()
            was = replace(was, evolves_from=english, printed_kin=kin)
        if not was.stage and (grown_up := lineage.grown_up(name)):
            shown = was.printed_kin if parent else printed_grown_up(typed, name, get_catalogue())
            was = replace(was, stage="baby", evolves_into=grown_up, printed_kin=shown)
        weakness, resistance = self.weakness.data, self.resistance.data
        return replace(
            was,
            name=name,
            printed="" if name == typed else typed,
            hp=self.hp.data or 1,
            types=_chosen(self.type.data, was.types),
            weakness=_chosen(weakness, was.weakness),
            resistance=_chosen(resistance, was.resistance),
            weakness_unknown=was.weakness_unknown and not (weakness or resistance),
            retreat=self.retreat.data or 0,
            prizes=int(self.prizes.data) if self.prizes.data else printed_prizes(name),
            attacks=tuple(self._attacks(was)),
        )

    def _attacks(self, was: Card) -> Iterator[CardAttack]:
        """Each keeps its cost and text. Only a row that was shown filled can be cleared."""
        for place, fields in enumerate(self.attacks):
            row, was_shown = fields.data, fields.title.raw_data
            old = was.attacks[place] if place < len(was.attacks) else None
            if old and row == attack_data(old):
                yield old
            elif row["title"] or row["damage"]:
                damage = row["damage"] or ""
                damage = int(damage) if damage.isdecimal() else damage
                yield replace(old or CardAttack(), name=row["title"] or "", damage=damage)
            elif old and not was_shown:
                yield old


@blueprint.route(f"/place/{sheet.SLOT}", methods=sheet.METHODS)
def place(game_id: str, player: int, slot: Slot) -> Response:
    game = sheet.official_game(game_id)
    refusal = queries.refusal(game.state, moves.Place(player, slot, Card(hp=1)))
    if refusal and not isinstance(refusal, Limit):
        raise refusal
    basics = suggestions.basics(game.state, player)
    return _ask(game, player, slot, "place", _offers("place", player, slot, basics))


@blueprint.get("/evolve")
def evolve_any(game_id: str, player: int) -> Response:
    """Open the sheet for evolving on the likeliest Pokémon."""
    state: State = sheet.in_turn(game_id, player).state
    return evolve(game_id, player, suggestions.slot_to_evolve(state, get_catalogue()))


@blueprint.route(f"/evolve/{sheet.SLOT}", methods=sheet.METHODS)
def evolve(game_id: str, player: int, slot: Slot) -> Response:
    game = sheet.in_turn(game_id, player)
    was = game.state.pokemon(player, slot).card
    offers = _offers("evolve", player, slot, suggestions.evolutions(game.state, player, was))
    offers += [
        Offer(card, as_json(moves.Evolve(slot, card, rare_candy=True)), takes_rare_candy=True)
        for card in suggestions.with_rare_candy(game.state, get_catalogue(), was)
    ]
    hindrances = list(limits.on_evolving(game.state, slot))
    return _ask(game, player, slot, "evolve", offers, hindrances=hindrances)


@blueprint.route(f"/correct/{sheet.SLOT}", methods=sheet.METHODS)
def correct(game_id: str, player: int, slot: Slot) -> Response:
    game = sheet.official_game(game_id)
    was, known = game.state.pokemon(player, slot).card, suggestions.known_cards(game.state, player)
    return _ask(game, player, slot, "correct", _offers("correct", player, slot, known), was)


def _ask(
    game: Game,
    player: int,
    slot: Slot,
    purpose: Purpose,
    offers: list[Offer],
    corrected: Card | None = None,
    **context: Any,
) -> Response:
    form = OfficialCardForm(data=OfficialCardForm.data_of(corrected) if corrected else {})
    if corrected and corrected.weakness_unknown:
        form.weakness.choices = form.resistance.choices = type_choices(_("Not known"))
    typed = _move(purpose, player, slot, form.card(corrected)) if form.is_filled_in() else None
    if isinstance(typed, moves.Evolve):
        beneath = game.state.pokemon(player, slot).card
        typed = replace(typed, card=_fitted_onto(beneath, typed.card, game.state.edition))
    if isinstance(typed, moves.Replace) and corrected:
        typed = replace(typed, keep_answers=_has_answers_to_keep(game.state, corrected, typed.card))
    context |= {
        "slot": slot,
        "purpose": purpose,
        "offers": offers,
        "open_lines": game.state.settings.players[player].open_lines or (),
        "hit_points": suggestions.hit_points(game.state.edition),
        "found": _with_fossils(finder.results()),
        "with_rare_candy": _with_rare_candy(game.state, typed),
    }
    return sheet.answer("card", game, player, form, typed, **context)


def _offers(purpose: Purpose, player: int, slot: Slot, cards: list[Card]) -> list[Offer]:
    return [Offer(card, as_json(_move(purpose, player, slot, card))) for card in cards]


def _fitted_onto(was: Card, card: Card, edition: Edition) -> Card:
    """Names that read the same fit, even if one was typed while its English was not known."""
    parent = card.shown_parent
    if not parent or is_parent(was.name, card.evolves_from or "", edition):
        return card
    is_alike = is_parent(was.shown_name, parent, edition)
    return replace(card, evolves_from=was.name, printed_kin=(parent,)) if is_alike else card


def _has_answers_to_keep(state: State, was: Card, card: Card) -> bool:
    is_same_card = (was.id, was.shown_name) == (card.id, card.shown_name)
    return is_same_card and was != card and any(each.card == was for each in state.told)


def _fossil(card_id: str) -> fossils.Fossil | None:
    """An English one needs no catalogue."""
    if card_id in fossils.BY_ID or english_id(card_id) not in fossils.BY_ID:
        return fossils.BY_ID.get(card_id)
    return next((each for each in get_catalogue().fossils() if each.id == card_id), None)


def _in_english(name: str) -> str:
    return english_name(name, get_catalogue())


def _with_fossils(found: finder.Results | None) -> finder.Results | None:
    """They go first, unless a Pokémon's name begins as typed: "snorlax" is seldom the doll."""
    if not found:
        return None
    known = get_catalogue().fossils() if found.text.strip() else []
    trainers = tuple(map(Printing.from_fossil, fossils.search(found.text, known)))
    typed = spelling.key(found.text)
    is_a_pokemon = any(spelling.key(card.name).startswith(typed) for card in found.cards)
    cards = found.cards + trainers if is_a_pokemon else trainers + found.cards
    return found._replace(cards=cards, total=found.total + len(trainers))


def _with_rare_candy(state: State, move: moves.AnyMove | None) -> str | None:
    """The way out of a refusal, for a Stage 2 that was put straight onto its Basic."""
    if not isinstance(move, moves.Evolve):
        return None
    basic, skipping = state.pokemon(state.turn, move.slot).card, replace(move, rare_candy=True)
    fits = suggestions.takes_rare_candy(state, get_catalogue(), basic, move.card)
    return as_json(skipping) if fits and not queries.refusal(state, skipping) else None


def _move(purpose: Purpose, player: int, slot: Slot, card: Card) -> moves.AnyMove:
    if purpose == "evolve":
        return moves.Evolve(slot, card)
    return (moves.Place if purpose == "place" else moves.Replace)(player, slot, card)


def _chosen(choice: str, printed: tuple[Type, ...]) -> tuple[Type, ...]:
    """A card with two types keeps both, unless another is chosen."""
    return printed if choice in printed[:1] else tuple(each for each in TYPES if each == choice)
