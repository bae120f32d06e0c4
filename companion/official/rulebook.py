"""The rules page. Its table of differences is read from the editions themselves."""

from collections.abc import Callable

from flask import Blueprint, abort, render_template, request

from companion.official import setup
from companion.rules.official.damage import PER_SPECIAL_ENERGY
from companion.rules.official.editions import EDITIONS, Edition
from companion.web.context import get_database

blueprint = Blueprint("rulebook", __name__)


def _either(flag: bool, yes: str = "Yes", no: str = "No") -> str:
    return yes if flag else no


_RULES: dict[str, Callable[[Edition], object]] = {
    "Active Pokémon": lambda e: " or ".join(str(n + 1) for n in range(len(e.active_slots))),
    "Bench places": lambda e: len(e.bench_slots),
    "The coin’s winner": lambda e: _either(e.coin_comes_first, "Picks", "Starts"),
    "Cards for a mulligan": lambda e: f"Up to {e.draws_per_mulligan}",
    "Mulligans cancel out": lambda e: _either(e.mulligans_cancel_out),
    "First player draws": lambda e: _either(e.first_player_draws),
    "Attack in the first turn": lambda e: _either(not e.first_turn_is_limited),
    "Retreats in a turn": lambda e: e.retreats_per_turn or "Any",
    "Confused retreat": lambda e: _either(e.confused_retreat_flips, "Pay, then flip", "As usual"),
    "Confusion damage": lambda e: e.confusion_damage,
    "…with its own Weakness and Resistance": lambda e: _either(e.confusion_uses_weakness),
    "Burned": lambda e: "20, then flip" if e.burn_hurts_first else _either(e.has_burn, "Flip"),
    "Supporters, Stadiums": lambda e: _either(e.has_supporters_and_stadiums, "One of each"),
    "Pokémon-ex": lambda e: _either(e.has_ex, "2 prizes"),
    "GX, V and so on": lambda e: _either(e.has_rule_boxes, "2 or 3 prizes"),
    "Tools": lambda e: _either(e.has_tools, "One each"),
    "Prizes after a tie": lambda e: _either(e.tie_needs_a_lead, "6, to a lead", "1"),
    "Darkness Energy": lambda e: _either(e.has_darkness_and_metal, f"+{PER_SPECIAL_ENERGY} each†"),
    "Metal Energy": lambda e: _either(e.has_darkness_and_metal, f"−{PER_SPECIAL_ENERGY} each†"),
}
DIFFERENCES = {
    rule: {name: str(read(edition)) for name, edition in EDITIONS.items()}
    for rule, read in _RULES.items()
}


@blueprint.get("/official/rules")
def show() -> str:
    with get_database().reading() as db:
        name = request.args.get("edition", setup.choices(db).edition)
    edition = next((each for each in EDITIONS.values() if each.name == name), None) or abort(404)
    return render_template("official/rules.html", layout="official/page.html", edition=edition)
