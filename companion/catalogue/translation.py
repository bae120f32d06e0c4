"""What a card prints differently in another language: its names and its picture."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from companion.catalogue import languages, lineage, spelling
from companion.catalogue.printing import Category, PrintedAttack, Printing

# The service gives it the name of the next card, Magma Energy, and no count tells which is wrong.
_MISNAMED = {("ex4-86", "fr"): "Énergie Aqua"}


class Translation(NamedTuple):
    """One card of any category in one language."""

    card_id: str  # the English card's
    language: str
    name: str
    attacks: tuple[str, ...] = ()  # in the English card's order, with "" for a name that is lost
    picture: str | None = None  # a path on the picture host

    @property
    def id(self) -> str:
        return languages.id_in(self.card_id, self.language)


class OtherName(NamedTuple):
    """A name that some cards have in place of their English one."""

    key: str  # its `namesake_key`, since languages and years differ in accents and hyphens
    category: Category
    english: str
    name: str  # the usual spelling
    printings: int


def with_names_mended(
    translations: Sequence[Translation], english: Mapping[str, tuple[str, Category]]
) -> Iterator[Translation]:
    """Give its usual name to a Pokémon that the service calls by another one's.

    A name belongs to the Pokémon that has it on the greatest share of its cards. Trainers are left
    alone, since they really were renamed over the years, and took each other's names.
    """
    key_of = cache(spelling.namesake_key)
    pokemon = {each: name for each, (name, category) in english.items() if category == "Pokemon"}
    called: dict[tuple[str, str], list[str]] = defaultdict(list)  # by language and English key
    bearers: dict[tuple[str, str], set[str]] = defaultdict(set)  # by language and printed key
    for each in translations:
        if name := pokemon.get(each.card_id):
            called[each.language, key_of(name)].append(each.name)
            bearers[each.language, key_of(each.name)].add(name)

    def share(card: Translation, name: str) -> float:
        keys = [key_of(each) for each in called[card.language, key_of(name)]]
        return keys.count(key_of(card.name)) / len(keys)

    def mended(card: Translation, name: str) -> Translation:
        # "Castform Sunny Form" is only a longer way to say "Sunny Castform".
        rivals = (x for x in bearers[card.language, key_of(card.name)] if x != name)
        others = (x for x in rivals if not set(spelling.words(x)) < set(spelling.words(name)))
        if not any(share(card, other) > share(card, name) for other in others):
            return card
        own = (x for x in called[card.language, key_of(name)] if key_of(x) != key_of(card.name))
        return card._replace(name=Counter(own).most_common(1)[0][0])

    for each in translations:
        if each.card_id in pokemon:
            yield mended(each, pokemon[each.card_id])
        else:
            yield each._replace(name=_MISNAMED.get((each.card_id, each.language), each.name))


def other_names(
    translations: Iterable[Translation], english: Mapping[str, tuple[str, Category]]
) -> Iterator[OtherName]:
    """List the names by which cards are found. `english` has each id's name and category."""
    key_of = cache(spelling.namesake_key)
    taken = {(key_of(name), category) for name, category in english.values()}
    groups: dict[tuple[str, Category, str], list[Translation]] = defaultdict(list)
    for each in translations:
        if each.card_id in english:
            name, category = english[each.card_id]
            groups[key_of(each.name), category, name].append(each)
    for (key, category, name), group in groups.items():
        ((usual, _),) = Counter(each.name for each in group).most_common(1)
        # The service leaves the LV.X off some names, and those are no Giratina to an English list.
        is_shortened = (key, category) in taken and (
            key.startswith(key_of(name)) or key_of(name).startswith(key)
        )
        if not is_shortened:
            yield OtherName(key, category, name, usual, len({each.card_id for each in group}))


def translated(
    english: Printing, translation: Translation, set_name: str | None, call: Callable[[str], str]
) -> Printing:
    """Return a Pokémon under its names in another language. All else stays the English card's.

    `call` gives that language's name for another Pokémon.
    """
    kin = lineage.kin(english)
    printed_kin = tuple(map(call, kin))
    attacks = english.attacks
    if attacks and len(attacks) == len(translation.attacks):  # or nobody knows which is which
        attacks = tuple(map(_renamed, attacks, translation.attacks))
    return replace(
        english,
        id=translation.id,
        name=translation.name,
        english_name="" if translation.name == english.name else english.name,
        printed_kin=() if printed_kin == kin else printed_kin,
        attacks=attacks,
        set_name=set_name or english.set_name,
        has_picture=english.has_picture or translation.picture is not None,
    )


def _renamed(attack: PrintedAttack, name: str) -> PrintedAttack:
    if name in ("", attack.name):
        return attack
    if attack.name.endswith((" GX", "-GX")) and not name.endswith((" GX", "-GX")):
        name = f"{name.removesuffix('GX')} GX"  # the service loses a few, and the rules go by it
    return replace(attack, name=name, english_name=attack.name)
