"""Version 12: one table for all cards' pictures, and drafts of the cards found in photos."""

LAYOUT = """
    CREATE TABLE pictures (
        id TEXT PRIMARY KEY,
        taken INTEGER NOT NULL,
        look BLOB NOT NULL,
        content BLOB NOT NULL
    );
    INSERT INTO pictures SELECT id, 1, x'', jpeg FROM own_pictures;
    INSERT OR IGNORE INTO pictures SELECT id, 0, x'', content FROM carried_pictures;
    DROP TABLE own_pictures;
    DROP TABLE carried_pictures;
    CREATE TABLE drafts (
        key TEXT PRIMARY KEY,
        game TEXT,
        changed REAL NOT NULL,
        body TEXT NOT NULL
    );
    CREATE TABLE draft_pictures (
        draft TEXT NOT NULL,
        name TEXT NOT NULL,
        content BLOB NOT NULL,
        PRIMARY KEY (draft, name)
    );
"""
