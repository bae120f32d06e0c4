"""The card catalogue: its download, search and pictures, and each game's view of a card."""
