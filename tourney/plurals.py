"""How a number of things is spelled, wherever people read it."""


def count(number: int, noun: str, plural: str | None = None) -> str:
    """Such as "1 vote" or "1,200 votes". Give the `plural` if it is not the noun with an s."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
