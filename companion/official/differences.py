"""The rules page's table of differences, which is read from the editions themselves."""

from collections.abc import Callable

from companion.language import Words, phrase, pphrase
from companion.rules.official.damage import PER_SPECIAL_ENERGY
from companion.rules.official.editions import EDITIONS, Edition

_YES, _NO = phrase("Yes"), phrase("No")


def _either(flag: bool, yes: Words = _YES, no: Words = _NO) -> Words:
    return yes if flag else no


def _per_energy(edition: Edition, sign: str) -> Words:
    each = phrase("{change} each†", change=sign + str(PER_SPECIAL_ENERGY))
    return _either(edition.has_darkness_and_metal, each)


_RULES: dict[Words, Callable[[Edition], Words | int]] = {
    phrase("Active Pokémon"): lambda e: _either(len(e.active_slots) > 1, phrase("1 or 2"), "1"),
    phrase("Bench places"): lambda e: len(e.bench_slots),
    phrase("The coin’s winner"): lambda e: _either(
        e.coin_comes_first, pphrase("rule", "Picks"), pphrase("rule", "Starts")
    ),
    phrase("Cards for a mulligan"): lambda e: phrase("Up to {most}", most=e.draws_per_mulligan),
    phrase("Mulligans cancel out"): lambda e: _either(e.mulligans_cancel_out),
    phrase("First player draws"): lambda e: _either(e.first_player_draws),
    phrase("Attack in the first turn"): lambda e: _either(not e.first_turn_is_limited),
    phrase("Retreats in a turn"): lambda e: e.retreats_per_turn or pphrase("rule", "Any"),
    phrase("Confused retreat"): lambda e: _either(
        e.confused_retreat_flips, phrase("Pay, then flip"), pphrase("rule", "As usual")
    ),
    phrase("Confusion damage"): lambda e: e.confusion_damage,
    phrase("…with its own Weakness and Resistance"): lambda e: _either(e.confusion_uses_weakness),
    phrase("Burned"): lambda e: (
        phrase("20, then flip")
        if e.burn_hurts_first
        else _either(e.has_burn, pphrase("rule", "Flip"))
    ),
    phrase("Supporters, Stadiums"): lambda e: _either(
        e.has_supporters_and_stadiums, phrase("One of each")
    ),
    phrase("Pokémon-ex"): lambda e: _either(e.has_ex, pphrase("rule", "2 prizes")),
    phrase("GX, V and so on"): lambda e: _either(e.has_rule_boxes, phrase("2 or 3 prizes")),
    phrase("Tools"): lambda e: _either(e.has_tools, phrase("One each")),
    phrase("Prizes after a tie"): lambda e: _either(
        e.tie_needs_a_lead, phrase("6, to a lead"), "1"
    ),
    phrase("Darkness Energy"): lambda e: _per_energy(e, "+"),
    phrase("Metal Energy"): lambda e: _per_energy(e, "−"),
}
DIFFERENCES = {
    rule: {name: read(edition) for name, edition in EDITIONS.items()}
    for rule, read in _RULES.items()
}
