"""A small catalogue of made-up cards in six languages."""

from companion.catalogue import database
from companion.catalogue.catalogue import Catalogue
from companion.catalogue.database import CardListing, CardRecord, CardSet
from companion.catalogue.printing import PrintedAttack, Printing
from companion.catalogue.translation import Translation

SPARKY = {  # base1-58, which keeps its English name in three languages
    "en": ("Sparky", ("Gnaw", "Thunder Jolt")),
    "fr": ("Étincelo", ("Rogne", "Coup de Tonnerre")),
    "de": ("Funkenbär", ("Nagen", "Donnerschlag")),
    "es": ("Sparky", ("Roer", "Sacudida")),
    "it": ("Sparky", ("Rosicchia", "Scossa Tonante")),
    "pt": ("Sparky", ("Mordiscar", "Solavanco")),
}
SURFY = {  # base1-63, which prints the same in Spanish, and has lost an attack's name in Italian
    "en": ("Surfy", ("Surf", "Impact")),
    "fr": ("Surfette d’Alola", ("Éclaboussure", "Choc")),
    "es": ("Surfy", ("Surf", "Impact")),
    "it": ("Surfy", ("Surf", "")),
}


def catalogue(folder, languages=("fr", "de", "es", "it", "pt")):
    energy = CardListing("base1-98", "Fire Energy", "Energy", "base1", "98")
    records = [CardRecord(energy)]
    translations = [Translation(energy.id, "fr", "Énergie Feu")]
    for number, names in (("58", SPARKY), ("63", SURFY)):
        card_id, (name, attacks) = f"base1-{number}", names["en"]
        printed = tuple(map(PrintedAttack, attacks, ("10", "30")))
        printing = Printing(id=card_id, name=name, hp=40, attacks=printed, number=f"{number}/102")
        records.append(CardRecord(CardListing(card_id, name, "Pokemon", "base1", number), printing))
        translations += [Translation(card_id, each, *names[each]) for each in names]
    wanted = [each for each in translations if each.language in languages]
    sets = [CardSet("base1", "Base Set")]
    database.write(folder / database.FILE_NAME, sets, records, translations=wanted)
    return Catalogue(folder)
