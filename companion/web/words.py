"""Small pieces of English."""


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def about(minutes: float) -> str:
    """A length of game, no more exactly than it is known."""
    step = 1 if minutes < 15 else 5 if minutes < 60 else 10
    return f"about {max(1, step * round(minutes / step))} min"
