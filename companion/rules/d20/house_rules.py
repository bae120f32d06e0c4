"""The rules that a family may switch, and what a roll does to a card under them."""

from typing import Annotated, Literal, NamedTuple, Self

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from companion.rules.d20.bands import Hit
from companion.rules.d20.events import Effect

MAX_RETREAT_LIMIT = 99
MAX_SHIELDS = 9
LEAST_DAMAGE = 10  # where damage adds up

Retreats = Annotated[int, Meta(ge=0, le=MAX_RETREAT_LIMIT)]
Shields = Annotated[int, Meta(ge=0, le=MAX_SHIELDS)]
Doubt = Literal["enough", "number", "weak"]


class HouseRules(Struct, frozen=True, kw_only=True):
    """The defaults are the published game. Whatever carries the rules inherits these fields."""

    retreat_limit: Retreats | None = None
    damage_adds_up: bool = False
    weakness: bool = False
    just_roll: bool = False

    def __post_init__(self) -> None:
        if self.just_roll and (self.damage_adds_up or self.weakness):
            other = "damage_adds_up" if self.damage_adds_up else "weakness"
            raise ValueError(f"`just_roll` cannot be played with `{other}`. Take one of them out")

    @property
    def rules(self) -> "HouseRules":
        return HouseRules(**{name: getattr(self, name) for name in HouseRules.__struct_fields__})

    @property
    def just_rolling(self) -> "HouseRules":
        """These rules with Just roll, and without those that it sets aside."""
        return replace(self.rules, just_roll=True, damage_adds_up=False, weakness=False)

    def under(self, rules: "HouseRules") -> Self:
        return replace(self, **asdict(rules.rules))


SWITCHES = tuple(  # those in Options. Just roll comes with a player's help
    name for name, value in asdict(HouseRules()).items() if value is False and name != "just_roll"
)


class Life(NamedTuple):
    """How many of the other player's turns a card lasts."""

    mean: float
    spread: float


def typical_life(rules: HouseRules) -> Life:
    """Fitted to games simulated over real cards, which make no difference under Just roll."""
    if rules.just_roll:
        return Life(2.58, 0.98)
    if rules.damage_adds_up:
        return Life(4.38, 3.0) if rules.weakness else Life(4.5, 3.0)
    return Life(2.76, 1.5) if rules.weakness else Life(2.8, 1.48)


class Clash(NamedTuple):
    """A roll, and the card that it meets. None is what the app has not been told."""

    hit: Hit
    points: int | None
    hp: int | None
    is_weak: bool | None
    damage: int  # taken before
    is_tapped: bool
    shields: int


class Verdict(NamedTuple):
    effect: Effect
    points: int | None = None  # before any doubling, where the app did the sum
    is_doubled: bool = False
    damage: int = 0  # that a tapped card has taken by now


def worth(points: int, is_doubled: bool) -> int:
    """Return what an attack's number counts for."""
    return 2 * points if is_doubled else points


def judge(rules: HouseRules, clash: Clash, enough: bool | None = None) -> Verdict | Doubt:
    """`enough` is the players' word on an attack whose numbers the app lacks."""
    if clash.hit == "miss":
        return Verdict("nothing")
    if clash.hit == "killshot":
        return Verdict("knocked_out")
    beaten: Effect = "shielded" if clash.shields else "knocked_out"
    if clash.is_tapped and not rules.damage_adds_up:
        return Verdict(beaten)
    if rules.just_roll:
        return Verdict("tapped")
    if clash.points is None or clash.hp is None:
        if rules.damage_adds_up:
            return "number"
        return "enough" if enough is None else Verdict(beaten if enough else "tapped")

    points = max(clash.points, LEAST_DAMAGE) if rules.damage_adds_up else clash.points
    would_doubling_matter = clash.damage + points < clash.hp and (
        rules.damage_adds_up or 2 * points >= clash.hp
    )
    if rules.weakness and clash.is_weak is None and would_doubling_matter:
        return "weak"
    is_doubled = rules.weakness and bool(clash.is_weak)
    total = clash.damage + worth(points, is_doubled)
    if total >= clash.hp:
        return Verdict(beaten, points, is_doubled)
    return Verdict("tapped", points, is_doubled, total if rules.damage_adds_up else 0)
