"""Everything that is kept in the data folder. All SQL about games and decks lives here."""
