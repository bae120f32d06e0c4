"""One module for each `companion` command."""
