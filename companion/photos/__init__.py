"""Cards from photos: for a deck, or for the card in play."""
