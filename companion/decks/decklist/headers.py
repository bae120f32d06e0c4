"""What a table's header calls its columns."""

import re
from collections.abc import Sequence

from companion.catalogue import spelling
from companion.decks.decklist.results import Column

# Each is a `spelling.key`. Where a table has two for one column, the earlier one here wins.
_WORDS: dict[Column, str] = {
    "name": """
        simplename cardname productname pokemonname englishname nameen name names cardtitle
        nomdelacarte nomcarte nomdupokemon nomfr nom kartenname nombredelacarta nombrecarta
        nombredecarta nomedacarta nomedellacarta nomecarta nome naam pokemon
        card cards carte karte carta kaart product title item nombre""",
    "count": """
        totalquantity quantity qty qnty quant count copies amount howmany numberofcopies
        noofcopies numberowned qtyowned quantityowned copiesowned cardcount totalqty
        quantite qte exemplaires anzahl menge stuck stk anz cantidad cant copias quantita qta
        copie quantidade qtd qtde aantal pcs addtoquantity x nb nbr nbre
        nombredexemplaires nombredecartes stuckzahl exemplare unidades ejemplares""",
    "set": """
        setname set sets expansionname expansion edition editionname cardset extension
        erweiterung expansao espansione coleccion colecao edicion edizione edicao uitbreiding
        setcode setid setabbreviation expansioncode editioncode ptcgocode code consolename
        series serie bloc kartenset collezione""",
    "number": """
        cardnumber cardno cardnum cardnr collectornumber collectorno collectorsnumber setnumber
        setno numberinset localid kartennummer numerodecarte numerodecarta numerodelacarte
        numerodelacarta numerocarta numerodacarta kartennr number num no nr n
        nummer numero""",
    "id": "cardid tcgid tcgdexid id",
    "hp": "hp hitpoints health pv kp ps pointsdevie kraftpunkte puntosdesalud puntisalute",
    "kind": """
        supertype cardtype type kind category categorie kategorie kartentyp categoria typ tipo""",
    "owned": """
        owned have collected own got haveit gotit ihave wehave ownit incollection inbinder obtained
        acquired found tick ticked check checked done vorhanden habeich besitz gesammelt possede
        possedee jai tengo tenho status latengo obtenue posseduta celho""",
    "missing": "missing need needed wanted want wishlist manque manquante fehlt falta manca",
}
_RANKED = {
    word: (column, rank)
    for column, words in _WORDS.items()
    for rank, word in enumerate(words.split())
}
_LANGUAGE = frozenset({"language", "lang", "langue", "sprache", "idioma", "lingua"})
_HAVING = frozenset({"own", "owns", "owned", "have", "has", "got", "collected", "caught"})
_DENYING = frozenset({"not", "dont", "never", "to"})
_OF_THE_CARD = re.compile(
    "holo|foil|reverse|edition|1st|promo|shiny|art|grade|sign|alter|misprint|proxy|sleeve|rare"
    "|watch|favou?rite|trade|sale|legendary|mighty|evol|basic"
)
_VAGUE_NUMBERS = frozenset({"number", "num", "no", "nr", "n", "nummer", "numero"})


def columns(header: Sequence[str]) -> list[Column]:
    """Return what each cell of a header calls its column.

    A cell that is not known, or that another says better, is "other". Sets may be several.
    """
    known = [_RANKED.get(_key(cell)) for cell in header]
    names = [each for each in known if each and each[0] == "name"]
    if len(names) > 1:  # Nombre is a Spanish name, but beside Nom it is a French count
        known = [("count", len(_RANKED)) if each == _RANKED["nombre"] else each for each in known]
    best = {each[0]: each for each in sorted(filter(None, known), reverse=True)}
    return [
        each[0] if each and (each[0] == "set" or known.index(best[each[0]]) == place) else "other"
        for place, each in enumerate(known)
    ]


def rank(cell: str) -> int:
    """Rank a header among those for the same column, the best lowest.

    A set's name comes before its code, since apps disagree about codes.
    """
    return _RANKED.get(_key(cell), ("other", 0))[1]


def is_vague(cell: str) -> bool:
    """Say whether it is a word such as "No.", which also heads counts and the rows' own numbers."""
    return _key(cell) in _VAGUE_NUMBERS


def names_the_language(cell: str) -> bool:
    """Say whether it heads the language that each card is printed in."""
    return _key(cell) in _LANGUAGE


def speaks_of_having(cell: str) -> bool:
    """Say whether it asks if they have the card, as "Owned (Y/N)" does but not "Has foil"."""
    words = set(spelling.words(cell[:40]))
    is_about_it = "has" not in words or "it" in words
    return (
        bool(words & _HAVING) and is_about_it and not (words & _DENYING or describes_the_card(cell))
    )


def counts_a_finish(cell: str) -> bool:
    """Say whether it counts one finish, as "Reverse qty" does.

    Its copies may or may not be among those of the count.
    """
    is_a_count = not set(_WORDS["count"].split()).isdisjoint(spelling.words(cell[:40]))
    return is_a_count and bool(re.search("holo|foil|reverse|1st", _key(cell)))


def describes_the_card(cell: str) -> bool:
    """Say whether it is about the card, as "Holo" is, and not about having it."""
    return bool(_OF_THE_CARD.search(_key(cell)))


def _key(cell: str) -> str:
    if cell.strip("\ufe0f?") in ("✓", "✔", "☑", "✅"):
        return "tick"
    return spelling.key(cell[:40].replace("#", " no "))
