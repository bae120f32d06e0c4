"""The table at one moment."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from companion.rules.core import leader, other
from companion.rules.d20.bands import Hit, Kind, RollsAs, hit_for
from companion.rules.d20.cards import Attack, Card, Printed
from companion.rules.d20.house_rules import Clash, Doubt, judge
from companion.rules.d20.settings import Settings

Question = Literal["kind"] | Doubt

_MANY_RETREATS = 3
_TURNS_TO_A_RETREAT = 8  # those who retreat at every chance take about three


class Fighter(Struct, frozen=True):
    """One real card, and what the app has learnt about it."""

    kind: Kind | None = None
    card: Card | None = None
    deck_index: int | None = None
    pick_skipped: bool = False
    knockouts: int = 0
    place: int = 0  # in the pile as it was dealt, which tells unknown cards apart
    hp: int | None = None  # these three were told one by one
    small: int | None = None
    big: int | None = None
    weak_to: tuple[tuple[int | str, bool], ...] = ()  # as told, by the attacker's type or place
    told_kind: Kind | None = None  # the players' word, for as long as it is the card's kind
    is_overruled: bool = False  # that word was a fix, and no answer to the table's question
    stays_unnamed: bool = False

    @property
    def hit_points(self) -> int | None:
        return self.card.hp if self.card else self.hp

    @property
    def types(self) -> tuple[str, ...]:
        return self.card.all_types if self.card else ()

    def attack_for(self, hit: Hit) -> Attack | None:
        if self.card and self.card.attacks and not self.card.damage_unknown:
            return self.card.attack_for(hit)
        points = self.small if hit == "small" else self.big
        return None if points is None else Attack(damage=points)

    def is_weak_to(self, attacker: "Fighter") -> bool | None:
        weakness = self.card.weakness if self.card else None
        if weakness == ():
            return False
        if weakness and attacker.types:
            return any(each in weakness for each in attacker.types)
        told = dict(self.weak_to)
        if attacker.place in told:
            return told[attacker.place]
        answers = {told.get(each) for each in attacker.types}
        if True in answers:
            return True
        return False if answers == {False} else None

    def told_weak_to(self, attacker: "Fighter", is_weak: bool, *, by_type: bool) -> "Fighter":
        """A Yes about two types does not say which, so it holds for that attacker alone."""
        is_about_types = by_type and attacker.types and not (is_weak and len(attacker.types) > 1)
        about = attacker.types if is_about_types else (attacker.place,)
        return replace(self, weak_to=(*self.weak_to, *((each, is_weak) for each in about)))


class Fallen(Struct, frozen=True):
    fighter: Fighter
    turn_number: int
    roll: int | None  # None when it was knocked out by hand
    was_tapped: bool = False


class Side(Struct, frozen=True):
    active: Fighter  # means nothing once the side is beaten
    pile: tuple[Fighter, ...]
    cards_left: int
    tapped: bool = False
    graveyard: tuple[Fallen, ...] = ()
    unseen: frozenset[int] = frozenset()  # places in the saved deck not yet turned over
    retreats: int = 0
    killshots: int = 0
    damage: int = 0  # on the card in play, where damage adds up
    shields: int = 0
    most_retreats: int | None = None  # in the whole game

    @property
    def hp_left(self) -> int | None:
        """Never 0, since a card whose HP was corrected downwards stands until the next hit."""
        hp = self.active.hit_points
        return hp and max(hp - self.damage, 1)

    @property
    def retreats_left(self) -> int | None:
        return None if self.most_retreats is None else self.most_retreats - self.retreats

    @property
    def may_pick(self) -> bool:
        """Whether the card in play is from a saved deck, and nobody has said which."""
        return bool(self.unseen) and not (self.active.card or self.active.pick_skipped)

    @property
    def is_told_apart(self) -> bool:
        """Whether the players have said more of an unnamed card than a saved deck's guess would."""
        card = self.active
        return bool(self.unseen and not card.card and (card.pick_skipped or card.kind))

    @property
    def fighters(self) -> tuple[Fighter, ...]:
        """Every card of the deck, wherever it lies."""
        in_play = (self.active,) if self.cards_left else ()
        return (*(fallen.fighter for fallen in self.graveyard), *in_play, *self.pile)


class State(Struct, frozen=True):
    settings: Settings
    sides: tuple[Side, Side]
    turn: int
    turns_played: int = 0
    open_roll: int | None = None  # rolled, and waiting for an answer
    swap_earned: bool = False
    over: bool = False

    @property
    def attacker(self) -> Side:
        return self.sides[self.turn]

    @property
    def defender(self) -> Side:
        return self.sides[other(self.turn)]

    @property
    def cards_left(self) -> tuple[int, int]:
        return self.sides[0].cards_left, self.sides[1].cards_left

    @property
    def winner(self) -> int | None:
        return leader(self.cards_left) if self.over else None

    @property
    def rolls_as(self) -> RollsAs | None:
        """The kind whose bands the attacker rolls by, once it is known."""
        return "just_roll" if self.settings.just_roll else self.attacker.active.kind

    @property
    def open_hit(self) -> Hit | None:
        """The band of the open roll, once the attacker's kind allows it to be told."""
        if self.open_roll is None:
            return None
        return hit_for(self.rolls_as, self.open_roll)

    @property
    def open_attack(self) -> Attack | None:
        hit = self.open_hit
        return self.attacker.active.attack_for(hit) if hit else None

    @property
    def clash(self) -> Clash | None:
        """The open roll against the defender, once its band can be told."""
        if (hit := self.open_hit) is None:
            return None
        attacker, defender = self.attacker.active, self.defender
        attack = None if hit == "miss" else attacker.attack_for(hit)
        return Clash(
            hit,
            attack.points if attack else None,
            defender.active.hit_points,
            defender.active.is_weak_to(attacker),
            defender.damage,
            defender.tapped,
            defender.shields,
        )

    @property
    def missing_number(self) -> tuple[int, Printed] | None:
        """Whose number, and which, would help to settle the open roll."""
        if self.question not in ("enough", "number"):
            return None
        if self.open_attack:
            return other(self.turn), "hp"
        return self.turn, "small" if self.open_hit == "small" else "big"

    @property
    def question(self) -> Question | None:
        if self.open_roll is None:
            return None
        doubt = judge(self.settings, clash) if (clash := self.clash) else "kind"
        return doubt if isinstance(doubt, str) else None

    @property
    def retreats_left(self) -> int | None:
        return self.attacker.retreats_left

    @property
    def is_dragging(self) -> bool:
        """Whether both players keep retreating, with no limit in sight."""
        for side in self.sides:
            is_limited = side.retreats_left is not None and side.retreats_left <= _MANY_RETREATS
            if is_limited or side.retreats < _MANY_RETREATS:
                return False
        return sum(side.retreats for side in self.sides) * _TURNS_TO_A_RETREAT >= self.turns_played

    @property
    def picker(self) -> int | None:
        """The player who should now say which card of their saved deck is in play.

        A defender is asked only once that lets the app do the sum, so it never costs a tap.
        """
        attacker = self.attacker
        if self.over or self.settings.just_roll:
            return None
        if self.open_roll is None:
            return self.turn if attacker.may_pick and not attacker.active.kind else None
        if self.open_attack is None:
            return self.turn if attacker.may_pick else None
        return other(self.turn) if self.defender.may_pick else None
