"""The family's real cards on the screen: the catalogue, search, pictures and decks."""
