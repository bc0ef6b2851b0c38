"""Writing a count with its noun, as in "1 article" and "2 articles"."""


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
