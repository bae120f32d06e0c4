"""A referee, die and score keeper for Pokémon played with real cards."""
