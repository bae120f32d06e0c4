"""The short sheets: what a player does before attacking, and changes made by hand."""

from flask import Response, request

from companion.language import _, phrase
from companion.official import sheet, suggestions
from companion.official.sheet import DiscardField, TypedForm
from companion.rules.core import MAX_CARD_NAME, MAX_POINTS, IllegalMove
from companion.rules.official import actions, limits, moves, queries, setup
from companion.rules.official.editions import BENCH_SLOTS, DECK_SIZE, SLOTS, Slot
from companion.rules.official.names import name_key
from companion.rules.official.state import State
from companion.web.context import get_catalogue
from companion.web.fields import ChoiceField, NumberField, TextField

blueprint = sheet.make_blueprint("official_turn")


class RetreatForm(TypedForm):
    to = ChoiceField(phrase("Who goes in?"), [(slot, slot) for slot in BENCH_SLOTS])
    discard = DiscardField(phrase("Energy to discard"))


class TrainerForm(TypedForm):
    kind = ChoiceField(
        "",
        [(kind, kind) for kind in ("item", "supporter", "stadium")],
        missing=phrase("Choose one of these to play it."),
    )
    name = TextField(phrase("Its name"), longest=MAX_CARD_NAME)


class ToolForm(TypedForm):
    extra_hp = ChoiceField(
        phrase("Does it add HP?"),
        [(0, phrase("No")), *((points, f"+{points}") for points in (*range(10, 90, 10), 100))],
        int,
        default=0,
    )
    slot = ChoiceField(phrase("Who gets it?"), [(slot, slot) for slot in SLOTS])


class AmountForm(TypedForm):
    """Damage or healing by hand, of an amount that has no button."""

    amount = NumberField(phrase("Another amount"), low=1, high=MAX_POINTS)
    way = ChoiceField(
        "",
        [("damage", phrase("Damage")), ("heal", phrase("Heal"))],
        missing=phrase("Damage or heal? Choose one of these."),
    )


class DeckCountForm(TypedForm):
    count = NumberField(phrase("Cards in the deck"), low=0, high=DECK_SIZE)


@blueprint.route("/mulligan", methods=sheet.METHODS)
def mulligan(game_id: str, player: int) -> Response:
    game = sheet.official_game(game_id)
    if refusal := queries.refusal(game.state, moves.Mulligan(player)):
        raise refusal
    return sheet.answer("mulligan", game, player, most=setup.most_draws(game.state, player))


@blueprint.route("/energy", methods=sheet.METHODS)
def energy(game_id: str, player: int) -> Response:
    game = sheet.in_turn(game_id, player)
    in_play = game.state.sides[player].in_play
    likely = {slot: suggestions.energy_for(game.state, player, in_play[slot]) for slot in in_play}
    chosen = sheet.asked_for("slot", list(in_play)) if "slot" in request.args else None
    hindrances = list(limits.on_attaching(game.state))
    return sheet.answer("energy", game, player, likely=likely, slot=chosen, hindrances=hindrances)


@blueprint.route("/trainer", methods=sheet.METHODS)
def trainer(game_id: str, player: int) -> Response:
    game, form = sheet.in_turn(game_id, player), TrainerForm()
    typed = _trainer(game.state, form) if form.is_filled_in() else None
    return sheet.answer("trainer", game, player, form, typed, allowed=queries.allowed(game.state))


@blueprint.route("/tool", methods=sheet.METHODS)
def tool(game_id: str, player: int) -> Response:
    game, form = sheet.in_turn(game_id, player), ToolForm()
    typed = moves.Tool(form.slot.data, extra_hp=form.extra_hp.data) if form.is_filled_in() else None
    return sheet.answer("tool", game, player, form, typed)


@blueprint.route("/retreat", methods=sheet.METHODS)
def retreat(game_id: str, player: int) -> Response:
    game, form = sheet.in_turn(game_id, player), RetreatForm()
    state: State = game.state
    side = state.sides[player]
    if not side.benched:
        raise IllegalMove(_("To retreat, you need a Pokémon on your Bench to change places with."))
    active = sheet.asked_for("active", queries.allowed(state).retreat + side.actives)
    usual = moves.Retreat(side.benched[0], active)
    form.discard.offer(state.pokemon(player, active).energy)
    if not form.is_submitted():
        form.discard.tick(actions.retreat_payment(state, usual))
    typed = moves.Retreat(form.to.data, active, form.discard.cards) if form.is_filled_in() else None
    hindrances = list(limits.on_retreating(state, usual))
    context = {"active": active, "hindrances": hindrances}
    return sheet.answer("retreat", game, player, form, typed, **context)


@blueprint.route("/second", methods=sheet.METHODS)
def second_active(game_id: str, player: int) -> Response:
    """Ask who moves up to the empty second Active place, in 2-on-2."""
    game = sheet.official_game(game_id)
    if (promotion := queries.second_active(game.state, player)) is None:
        raise IllegalMove(_("No Pokémon can move up right now."))
    return sheet.answer("second", game, player, promotion=promotion)


@blueprint.route(f"/pokemon/{sheet.SLOT}", methods=sheet.METHODS)
def pokemon(game_id: str, player: int, slot: Slot) -> Response:
    """Show one Pokémon, and change it by hand."""
    game, form = sheet.official_game(game_id), AmountForm()
    kind = moves.Heal if form.way.data == "heal" else moves.Damage
    typed = kind(player, slot, form.amount.data or 0) if form.is_filled_in() else None
    context = {"slot": slot, "pokemon": game.state.pokemon(player, slot), "poisons": sheet.POISONS}
    return sheet.answer("pokemon", game, player, form, typed, **context)


@blueprint.route("/piles", methods=sheet.METHODS)
def piles(game_id: str, player: int) -> Response:
    """Change a player's deck count or prizes by hand."""
    game = sheet.official_game(game_id)
    form = DeckCountForm(count=game.state.sides[player].deck)
    typed = moves.SetDeck(player, form.count.data or 0) if form.is_filled_in() else None
    return sheet.answer("piles", game, player, form, typed)


def _trainer(state: State, form: TrainerForm) -> moves.Trainer:
    """A Stadium that is in play in another language takes that name, for the rules to see."""
    name = form.name.data or ""
    if form.kind.data == "stadium" and name and state.stadium:
        new, old = (get_catalogue().in_english(each, "Trainer") for each in (name, state.stadium))
        name = state.stadium if name_key(new) == name_key(old) else name
    return moves.Trainer(form.kind.data, name)
