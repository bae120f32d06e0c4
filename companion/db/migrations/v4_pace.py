"""Version 4: who wants the sums done, how fast games are played, and which have begun."""

LAYOUT = """
    ALTER TABLE players ADD COLUMN wants_sums INTEGER NOT NULL DEFAULT 0;

    -- The turns that were played here without a pause, and the time that they took.
    ALTER TABLE games ADD COLUMN timed_turns INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE games ADD COLUMN timed_seconds REAL NOT NULL DEFAULT 0;

    -- Only finished games are in it, so a tap does not write to it.
    CREATE INDEX games_timed ON games (family, last_played)
        WHERE over AND timed_turns > 0 AND title != 'Quick score';

    -- So that Home finds the games to carry on, however many were opened and never begun.
    DROP INDEX games_by_time;
    CREATE INDEX games_by_time ON games (over, version > 0, last_played);
"""
