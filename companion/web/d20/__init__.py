"""The D20 game on the screen."""
