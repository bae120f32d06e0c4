"""The official game's set-up, table and wording."""
