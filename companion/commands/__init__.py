"""The longer `companion` commands."""
