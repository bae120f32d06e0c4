"""Which language a list means a card in, where several languages call it the same."""

from collections import Counter
from collections.abc import Iterable

from companion.catalogue import spelling
from companion.catalogue.database import CardDatabase, CardListing
from companion.catalogue.languages import ENGLISH
from companion.decks.decklist.matching import LineMatch


class ListLanguage:
    """The Pikachu between a Glurak and a Schiggy is German, unless its line says otherwise."""

    def __init__(self, database: CardDatabase, *, is_a_box: bool) -> None:
        self._database, self._is_a_box = database, is_a_box
        self._language = database.preferred

    def note(self, lines: Iterable[tuple[str, LineMatch | None]]) -> None:
        """Go by the language that most of these lines fit, if some rule the household's out."""
        fitting: Counter[str] = Counter()
        unfitting: Counter[str] = Counter()
        for text, match in lines if self._database.languages else ():
            card = match.listings[0] if match and not match.language else None
            if card and (key := spelling.key(card.name)) in spelling.key(text):
                for each in self._database.versions(card):
                    is_it = spelling.key(each.name).startswith(key)  # some lack their LV.X
                    (fitting if is_it else unfitting)[each.language] += 1
        if unfitting[self._language]:
            fitting.subtract(unfitting)
            self._language = max(self._database.by_preference, key=fitting.__getitem__)

    def cards(self, match: LineMatch) -> list[CardListing]:
        """Return a match's cards, each in the language that the line or the list means."""
        # An exported box marks every card that is not English, but leaves its open lines alone.
        is_exported = self._is_a_box and match.is_certain and bool(match.place.set_name)
        usual = ENGLISH if is_exported else self._language
        if not match.language and usual == self._database.preferred:
            return match.listings
        return [self._meant(each, match.language, usual) for each in match.listings]

    def _meant(self, card: CardListing, said: str, usual: str) -> CardListing:
        if said:
            versions = {each.language: each for each in self._database.versions(card)}
            return versions.get(said) or versions[ENGLISH]
        namesakes = self._database.namesakes(card, card.name)
        return next((each for each in namesakes if each.language == usual), card)
