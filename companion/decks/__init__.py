"""Saved decks, card boxes, and reading deck lists."""
