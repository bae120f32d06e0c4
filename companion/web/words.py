"""Small pieces of English."""


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def about(turns: float) -> str:
    """A length of game, no more exactly than it is known."""
    step = 1 if turns < 15 else 5 if turns < 60 else 10
    return f"about {counted(step * round(turns / step), 'turn')}"
