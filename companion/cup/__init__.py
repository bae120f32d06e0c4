"""The family cup, in which everyone plays everyone."""
