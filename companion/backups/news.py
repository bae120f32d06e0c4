"""The lines that tell a parent what an adding, or undoing one, changes."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from companion.backups import snapshot
from companion.backups.snapshot import Snapshot, contents_of, known_as
from companion.catalogue.printing import Printing
from companion.db.things import (
    AnyThing,
    BoxCard,
    Help,
    PortableCup,
    PortableDeck,
    PortableGame,
    PortablePerson,
)
from companion.decks import boxes
from companion.language import Phrase, _, grouped, ngettext, phrase, pphrase
from companion.people.editing import HELP_LEVELS

NEW = phrase("New here")
CHANGED = pphrase("by a backup", "Changed")
TWO_WAYS = phrase("Went two ways. The version that is not kept goes to Recently deleted")
DELETED = phrase("Deleted there, so it goes to Recently deleted")
TAKEN_AWAY = phrase("Taken away")
DELETED_HERE = phrase("Deleted here, so it is left out")
LEFT_OUT = pphrase("of a backup", "Left out")
STAYING = phrase("Used since, so it stays")
_ORDER = (NEW, CHANGED, TWO_WAYS, DELETED, TAKEN_AWAY)
_MOST_GAMES_NAMED = 5  # among those that only come or go
_MOST_CARDS_NAMED = 10  # in one line about a box

News = dict[Phrase, list[str]]  # lines under their headings


def between(before: Snapshot, after: Snapshot) -> News:
    """Name all that differs between two snapshots."""
    found: defaultdict[Phrase, list[AnyThing]] = defaultdict(list)
    changed: list[str] = []
    newly_deleted = [
        each.thing
        for each in after.recently_deleted.values()
        if each.id not in before.recently_deleted
    ]
    for thing in newly_deleted:
        is_kept_too = isinstance(thing, PortableDeck | PortableGame) and after.twin_of(thing)
        found[TWO_WAYS if is_kept_too else DELETED].append(thing)
    deleted = {thing.id for thing in found[DELETED]}
    for change in snapshot.changes_between(before, after):
        old, new = change.before, change.after
        if isinstance(old or new, BoxCard):
            continue
        if old and new:
            changed += [] if old.id in deleted else _differences(old, new, before, after)
        elif new:
            found[NEW].append(new)
        elif isinstance(old, PortablePerson) and (really := known_as(after.people, old.id)):
            changed.append(_("{double} was really {name}", double=old.name, name=really.name))
        elif old and old.id not in deleted:
            found[TAKEN_AWAY].append(old)
    lines = {
        NEW: names(found[NEW], after),
        CHANGED: [*changed, *_of_boxes(before, after)],
        TWO_WAYS: [name for each in found[TWO_WAYS] for name in names([each], after)],
        DELETED: [name for each in found[DELETED] for name in names([each], before)],
        TAKEN_AWAY: names(found[TAKEN_AWAY], before),
    }
    return {heading: lines[heading] for heading in _ORDER if lines[heading]}


def names(things: Iterable[AnyThing], side: Snapshot) -> list[str]:
    """Name each thing. Many games are only counted."""
    lines, games = [], []
    boxed: Counter[str] = Counter()
    for thing in things:
        match thing:
            case PortablePerson(is_removed=False):
                lines.append(thing.name)
            case PortableDeck():
                lines.append(_("The deck “{name}”", name=thing.name))
            case PortableCup():
                lines.append(_("The cup of {names}", names=_entrants(thing, side)))
            case PortableGame():
                games.append(thing)
            case BoxCard():
                boxed[_box(thing, side)] += thing.count
    lines += [
        _("Cards in {box}: {count}", box=box, count=grouped(count))
        for box, count in boxed.items()
        if count
    ]
    if len(games) > _MOST_GAMES_NAMED:
        return [*lines, ngettext("{count} game", "{count} games", len(games))]
    return [*lines, *(_("The game {score}", score=_score(game, side)) for game in games)]


def _differences(old: AnyThing, new: AnyThing, before: Snapshot, after: Snapshot) -> Iterator[str]:
    match old, new:
        case PortablePerson(), PortablePerson():
            yield from _of_a_person(old, new, after)
        case PortableDeck(), PortableDeck():
            yield from _of_a_deck(old, new)
        case PortableCup(), PortableCup():
            yield from _of_a_cup(old, new, after)
        case PortableGame(), PortableGame():
            was, now = _score(old, before), _score(new, after)
            becomes = _("The game {old} becomes {new}", old=was, new=now)
            if (old.log, old.settings) != (new.log, new.settings):
                yield becomes if was != now else _("The moves of {score}", score=now)
            elif old.gift != new.gift:
                yield _("The help that was given in {score}", score=now)
            elif old.seats != new.seats and all(each in after.people for each in old.seats):
                yield becomes


def _of_a_person(old: PortablePerson, new: PortablePerson, after: Snapshot) -> Iterator[str]:
    if new.is_removed:
        return
    if old.is_removed:
        yield _("{name} is back", name=new.name)
        return
    if old.name != new.name:
        yield _("{old} is called {new}", old=old.name, new=new.name)
    if old.looks != new.looks:
        yield _("{name} gets another colour or face", name=new.name)
    if old.deck != new.deck and (deck := after.decks.get(new.deck or "")):
        yield _("{name}’s usual deck is “{deck}”", name=new.name, deck=deck.name)
    elif old.deck != new.deck:
        yield _("{name} has no usual deck", name=new.name)
    if old.help != new.help:
        level = HELP_LEVELS[new.help or Help.COMPARE]
        yield _("{name}’s help is “{level}”", name=new.name, level=level.name)
    if old.elders != new.elders:
        yield _("Who is older than {name}", name=new.name)


def _of_a_deck(old: PortableDeck, new: PortableDeck) -> Iterator[str]:
    if old.name != new.name:
        yield _("The deck “{old}” is called “{new}”", old=old.name, new=new.name)
    if contents_of(old) == contents_of(new):
        return
    had, has = (Counter(card.name for card in contents_of(each).pokemon) for each in (old, new))
    if lost := _cards(had - has):
        yield _("The deck “{name}” loses {cards}", name=new.name, cards=lost)
    if gained := _cards(has - had):
        yield _("The deck “{name}” gains {cards}", name=new.name, cards=gained)
    if had == has:
        yield _("The details of the deck “{name}”", name=new.name)


def _of_boxes(before: Snapshot, after: Snapshot) -> Iterator[str]:
    """Tell what each box gains and loses. That of someone who goes is not worth a line."""
    if before.box_cards == after.box_cards:
        return
    gained: defaultdict[str, Counter[str]] = defaultdict(Counter)
    lost: defaultdict[str, Counter[str]] = defaultdict(Counter)
    corrected, lines = dict[str, None](), dict[str, None]()
    for row_id, row in (before.box_cards | after.box_cards).items():
        old, new = before.box_cards.get(row_id), after.box_cards.get(row_id)
        if old == new or (row.box in before.people and row.box not in after.people):
            continue
        box, card = _box(row, after), boxes.content_of(row)
        more = (new.count if new else 0) - (old.count if old else 0)
        if more and isinstance(card, Printing):
            (gained if more > 0 else lost)[box][card.name] += abs(more)
        elif more:
            lines[box] = None
        elif old and new and row.count and old.card != new.card:
            corrected[box] = None
    for box, counts in lost.items():
        yield _("Out of {box}: {cards}", box=box, cards=_some_cards(counts))
    for box, counts in gained.items():
        yield _("Into {box}: {cards}", box=box, cards=_some_cards(counts))
    yield from (_("The details of cards in {box}", box=box) for box in corrected)
    yield from (_("The lines to check in {box}", box=box) for box in lines)


def _box(row: BoxCard, side: Snapshot) -> str:
    """A label, which a translation sets before a colon, so that no case need agree with it."""
    owner = known_as(side.people, row.box)
    return _("{name}’s box", name=owner.name) if owner else _("“{name}”", name=row.label)


def _some_cards(counts: Counter[str]) -> str:
    if len(counts) <= _MOST_CARDS_NAMED:
        return _cards(counts)
    return ngettext("{count} card", "{count} cards", counts.total())


def _of_a_cup(old: PortableCup, new: PortableCup, after: Snapshot) -> Iterator[str]:
    had_left = {each.person: each.has_left for each in old.entrants}
    for each in new.entrants:
        if had_left.get(each.person, each.has_left) != each.has_left:
            name = _name(each.person, after)
            if each.has_left:
                yield _("{name} leaves the cup", name=name)
            else:
                yield _("{name} comes back to the cup", name=name)
    if new.is_open and not old.is_open:
        yield _("The cup of {names} goes on", names=_entrants(new, after))
    elif old.is_open and not new.is_open:
        yield _("The cup of {names} ends", names=_entrants(new, after))


def _cards(counts: Counter[str]) -> str:
    return ", ".join(f"{count} {name}" for name, count in counts.items())


def _score(game: PortableGame, side: Snapshot) -> str:
    first, second = (_name(each, side) for each in game.seats)
    return f"{first} {game.scores[0]}–{game.scores[1]} {second}"


def _entrants(cup: PortableCup, side: Snapshot) -> str:
    return ", ".join(_name(each.person, side) for each in cup.entrants)


def _name(person_id: str, side: Snapshot) -> str:
    return person.name if (person := known_as(side.people, person_id)) else "?"
