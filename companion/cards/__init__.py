"""The family's real cards: the catalogue, pictures, deck lists and the fair-game estimate."""
