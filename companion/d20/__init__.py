"""The D20 game's set-up, table and wording."""
