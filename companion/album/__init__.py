"""The album: a creature for each game that a person has finished."""
