"""Version 1: games and their logs, results, decks and preferences."""

LAYOUT = """
    CREATE TABLE players (
        id INTEGER PRIMARY KEY,
        name TEXT NOT NULL,
        folded_name TEXT NOT NULL UNIQUE,
        colour TEXT,
        emblem TEXT,
        last_played REAL NOT NULL
    );
    CREATE INDEX players_by_time ON players (last_played);

    -- The columns from `version` on repeat what the log says, so that lists replay no game.
    CREATE TABLE games (
        number INTEGER PRIMARY KEY,
        id TEXT NOT NULL UNIQUE,
        series TEXT NOT NULL,
        rematch_id TEXT REFERENCES games (id) ON DELETE SET NULL,
        family TEXT NOT NULL,
        title TEXT NOT NULL,
        settings TEXT NOT NULL,
        player0 INTEGER NOT NULL REFERENCES players,
        player1 INTEGER NOT NULL REFERENCES players,
        version INTEGER NOT NULL DEFAULT 0,
        last_played REAL NOT NULL,
        over INTEGER NOT NULL DEFAULT 0,
        winner INTEGER,
        turns INTEGER NOT NULL DEFAULT 0,
        score0 INTEGER NOT NULL DEFAULT 0,
        score1 INTEGER NOT NULL DEFAULT 0
    );
    CREATE INDEX games_by_time ON games (over, last_played);
    CREATE INDEX games_by_rematch ON games (rematch_id);

    CREATE TABLE moves (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        version INTEGER NOT NULL,
        move TEXT NOT NULL,
        PRIMARY KEY (game, version)
    ) WITHOUT ROWID;

    -- One row for each player of each finished game, in the order of finishing.
    CREATE TABLE results (
        id INTEGER PRIMARY KEY,
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        player INTEGER NOT NULL REFERENCES players,
        opponent INTEGER NOT NULL REFERENCES players,
        outcome TEXT NOT NULL CHECK (outcome IN ('win', 'loss', 'draw')),
        killshots INTEGER NOT NULL
    );
    CREATE INDEX results_by_game ON results (game);
    CREATE INDEX results_by_player ON results (player);

    -- Running sums of `results`, so that the scoreboard costs the same after 5,000 games.
    CREATE TABLE tallies (
        player INTEGER NOT NULL REFERENCES players,
        opponent INTEGER NOT NULL REFERENCES players,
        wins INTEGER NOT NULL DEFAULT 0,
        losses INTEGER NOT NULL DEFAULT 0,
        draws INTEGER NOT NULL DEFAULT 0,
        killshots INTEGER NOT NULL DEFAULT 0,
        PRIMARY KEY (player, opponent)
    ) WITHOUT ROWID;
    CREATE TRIGGER result_added AFTER INSERT ON results BEGIN
        INSERT OR IGNORE INTO tallies (player, opponent) VALUES (new.player, new.opponent);
        UPDATE tallies SET
            wins = wins + (new.outcome = 'win'),
            losses = losses + (new.outcome = 'loss'),
            draws = draws + (new.outcome = 'draw'),
            killshots = killshots + new.killshots
        WHERE player = new.player AND opponent = new.opponent;
    END;
    CREATE TRIGGER result_removed AFTER DELETE ON results BEGIN
        UPDATE tallies SET
            wins = wins - (old.outcome = 'win'),
            losses = losses - (old.outcome = 'loss'),
            draws = draws - (old.outcome = 'draw'),
            killshots = killshots - old.killshots
        WHERE player = old.player AND opponent = old.opponent;
        DELETE FROM tallies
        WHERE player = old.player AND opponent = old.opponent AND wins + losses + draws = 0;
    END;

    CREATE TABLE decks (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT NOT NULL,
        cards TEXT NOT NULL
    );

    CREATE TABLE preferences (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
"""
