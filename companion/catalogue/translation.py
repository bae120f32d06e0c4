"""What a card prints differently in another language: its names and its picture."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from companion.catalogue import languages, lineage, spelling
from companion.catalogue.printing import Category, PrintedAttack, Printing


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
    parent = lineage.parent(english)
    kin = (parent,) if parent else lineage.grown_up(english.name, english.id)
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
