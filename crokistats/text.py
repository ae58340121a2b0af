"""Small helpers for writing sentences, which every layer may use."""

LONGEST_NAME = 120


def sentence(text: str) -> str:
    """`text` with a capital first letter, and the rest as it is."""
    return text[:1].upper() + text[1:]


def counted(count: int, noun: str) -> str:
    """Such as `1 game` or `1,200 games`."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def as_name(name: str | None) -> str:
    """As typed, on one line."""
    letters = (letter if letter.isprintable() or letter in "\u200c\u200d" else " " for letter in name or "")
    text = " ".join("".join(letters).split())
    return text if len(text) <= LONGEST_NAME else f"{text[: LONGEST_NAME - 1]}…"
