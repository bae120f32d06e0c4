"""Version 3: taps that have counted, links that were closed, and cards saved from a game."""

LAYOUT = """
    CREATE TABLE taps (
        id TEXT PRIMARY KEY,
        answer TEXT NOT NULL,
        made REAL NOT NULL
    ) WITHOUT ROWID;

    -- The ids that a game had before. They open it only for the household.
    CREATE TABLE closed_links (
        id TEXT PRIMARY KEY,
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE
    ) WITHOUT ROWID;
    CREATE INDEX closed_links_by_game ON closed_links (game);

    -- "Save as a deck", and the version of the game that it was tapped on.
    CREATE TABLE saved_cards (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        seat INTEGER NOT NULL,
        version INTEGER NOT NULL,
        deck INTEGER NOT NULL REFERENCES decks ON DELETE CASCADE,
        PRIMARY KEY (game, seat)
    ) WITHOUT ROWID;
    CREATE INDEX saved_cards_by_deck ON saved_cards (deck);
"""
