"""Version 5: the timer, extra help, the family cup, and what games have earned their players."""

LAYOUT = """
    CREATE TABLE cups (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        cards INTEGER NOT NULL,
        rules TEXT NOT NULL,
        is_open INTEGER NOT NULL DEFAULT 1
    );
    CREATE TABLE entrants (
        cup INTEGER NOT NULL REFERENCES cups ON DELETE CASCADE,
        person INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
        place INTEGER NOT NULL,
        has_left INTEGER NOT NULL DEFAULT 0,
        PRIMARY KEY (cup, person)
    ) WITHOUT ROWID;
    CREATE INDEX entrants_by_person ON entrants (person);

    ALTER TABLE games ADD COLUMN cup INTEGER REFERENCES cups ON DELETE SET NULL;
    ALTER TABLE games ADD COLUMN gift TEXT;
    ALTER TABLE games ADD COLUMN timer TEXT;
    CREATE INDEX games_by_cup ON games (cup) WHERE cup IS NOT NULL;

    -- The rest repeats what the logs say. `studied` is the version that it was worked out from.
    ALTER TABLE games ADD COLUMN studied INTEGER NOT NULL DEFAULT 0;
    CREATE INDEX games_to_study ON games (over) WHERE over AND studied != version;
    CREATE TABLE feats (
        player INTEGER NOT NULL,
        feat TEXT NOT NULL,
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        PRIMARY KEY (player, feat, game)
    ) WITHOUT ROWID;
    CREATE INDEX feats_by_game ON feats (game);

    -- A card that nobody named has an empty name, and a game keeps only its best.
    CREATE TABLE victors (
        player INTEGER NOT NULL,
        name TEXT NOT NULL,
        knockouts INTEGER NOT NULL,
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        seat INTEGER NOT NULL,
        fighter TEXT NOT NULL,
        PRIMARY KEY (player, name, knockouts, game)
    ) WITHOUT ROWID;
    CREATE INDEX victors_by_game ON victors (game);
    CREATE TABLE victor_totals (
        player INTEGER NOT NULL,
        name TEXT NOT NULL,
        knockouts INTEGER NOT NULL DEFAULT 0,
        PRIMARY KEY (player, name)
    ) WITHOUT ROWID;
    CREATE TRIGGER victor_added AFTER INSERT ON victors WHEN new.name != '' BEGIN
        INSERT OR IGNORE INTO victor_totals (player, name) VALUES (new.player, new.name);
        UPDATE victor_totals SET knockouts = knockouts + new.knockouts
        WHERE player = new.player AND name = new.name;
    END;
    CREATE TRIGGER victor_removed AFTER DELETE ON victors BEGIN
        UPDATE victor_totals SET knockouts = knockouts - old.knockouts
        WHERE player = old.player AND name = old.name;
        DELETE FROM victor_totals WHERE player = old.player AND name = old.name AND knockouts = 0;
    END;

    CREATE INDEX results_by_pair ON results (player, opponent);
"""
