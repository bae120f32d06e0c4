"""Starting, playing, undoing and rematching games, and the table that both games share."""
