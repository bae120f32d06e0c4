"""The official game on the screen."""
