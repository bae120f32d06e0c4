"""Version 7: a tie that Sudden Death has decided is no draw, and official games earn badges."""

LAYOUT = """
    DELETE FROM results WHERE outcome = 'draw' AND game IN (
        SELECT number FROM (
            SELECT number, lead(games.over AND title = 'Sudden Death')
                OVER (PARTITION BY series ORDER BY number) AS is_decided
            FROM games WHERE family = 'official'
        ) WHERE is_decided
    );
    UPDATE games SET studied = 0 WHERE family = 'official';
"""
