"""Scores, badges and past games."""
