"""What a heading says of its column. The words are in `languages.toml`."""

import functools
import re
from enum import IntEnum, auto
from typing import NamedTuple

from crokistats.records.vocabulary import key_of, known, pattern, unaccented, words_in

# The roles that a column can have. Most are also the names of columns of `read_practice`.
MISSES = ("short", "long", "left", "right", "peg", "lip_out")
OUTCOMES = ("made", "missed", "percent")
COUNTS = ("attempts", *OUTCOMES)
NAME_PARTS = ("first_name", "last_name")
LABELS = ("player", *NAME_PARTS, "date", "drill", "position", "from", "context")
PLACES = ("x", "y")  # Where a shot came to rest.
ASIDE = "aside"  # A column that is known not to matter, such as `Notes`.
KIND = "kind"  # A column that may be the drill, such as `Type`.

TOTAL = "total"  # The label of a count such as `Total made`.
TARGET = "target"  # The heading of a homework sheet's pass marks, which are kept as text.
WEEK = "week"  # The heading of the week of the homework that such a mark is for.

_MOST_CHARACTERS = 120
# The kinds of word that name a count. Where a heading has several, the earliest kind decides.
_COUNT_WORDS = ("percent", "missed", "made", "attempts", "twenty", "score")
_ASKING_A_NUMBER = {"many", "combien", "ile", "viele", "hany", "number"}


class Confidence(IntEnum):
    """How surely a heading names its role. Of several columns, the surest takes the role."""

    WEAK = auto()
    SYNONYM = auto()
    OWN_NAME = auto()
    CHOSEN = auto()


class Heading(NamedTuple):
    """A column's heading, and what it says.

    Attributes:
        role: None if the heading is unknown.
        label: The words that say whose or which a count is, such as `Week 2` in `Week 2 made`.
        size: The number of shots in each batch, as in `Made (out of 20)`.
        pair: The roles of the two numbers in a cell such as 14/20. `Made/missed` changes them.
    """

    text: str
    role: str | None = None
    confidence: Confidence = Confidence.SYNONYM
    label: str = ""
    size: int | None = None
    pair: tuple[str, str] = ("made", "attempts")


@functools.lru_cache(maxsize=4096)
def read_heading(text: str) -> Heading:
    """Return what a heading says.

    A remark in brackets is ignored, unless it gives a size or tells counts apart.
    """
    if len(text) > _MOST_CHARACTERS:
        return Heading(text)
    size, rest = size_in(text)
    unbracketed = re.sub(r"[(\[].*[)\]]", "", rest)
    remark = " ".join(re.findall(r"[(\[](.*?)[)\]]", rest))
    found = (
        _as_known_words(rest)
        or _as_known_words(unbracketed, remark)
        or _as_question(rest)
        or _as_labelled_count(rest)
    )
    if found is None:
        is_only_a_size = size and not words_in(rest)  # Such as `Out of 20`.
        return Heading(text, "made" if is_only_a_size else None, size=size)
    if key_of(text) == key_of(found.role or ""):
        found = found._replace(confidence=Confidence.OWN_NAME)
    return found._replace(text=text, size=size)


def is_heading(text: str) -> bool:
    """Return whether text is wholly a known heading. Quotation marks around it do not matter."""
    heading = read_heading(text)
    return heading.role is not None and not heading.label


def size_in(text: str) -> tuple[int | None, str]:
    """Return any size of a batch in text, such as `out of 20` or `/20`, and the rest of it."""
    found = re.search(_size_pattern(), unaccented(text))
    if not found:
        return None, text
    return int(found[1] or found[2] or found[3]), _without(text, found)


def _without(text: str, found: re.Match[str]) -> str:
    """Return text with a space in place of a match."""
    return f"{text[: found.start()]} {text[found.end() :]}"


@functools.cache
def _size_pattern() -> str:
    """Return a regular expression for a size in a heading.

    Each of its forms has the number as a group.
    """
    shots = pattern("attempts")
    size = r"([1-9]\d{0,3})"
    # Such as `out of 20`, `/20` and `0-20`, but not `number of 20s`.
    before = rf"(?<!number )(?<!no\. )(?<!# )\b{pattern('out_of')} |(?<!\d)/ ?|\b0 ?[-–] ?"
    out_of = rf"(?:{before}){size}(?![\w'/])(?: {shots}\b)?"
    # Hungarian puts it after the number, as in `20-ból`.
    suffixed = rf"\b{size}[- ]?b[oa]l\b"
    # Such as `(20 shots)` and `per 20 shots`.
    counted = rf"(?:(?<=\()|\b(?:in|from|{pattern('per')}) ){size} {shots}\b"
    return f"{out_of}|{suffixed}|{counted}"


def _as_question(text: str) -> Heading | None:
    """Return the heading that a form's question makes by its key words, or None."""
    words = _words(text)
    if not text.rstrip().endswith("?") and words[:2] != ["how", "many"]:
        return None
    if words and words[0] in known("player") - known("filler"):  # Such as `Who is shooting?`
        return Heading(text, "player")
    roles = (_role_named(word, (*LABELS, ASIDE)) for word in words if word != "from")
    role = next(filter(None, roles), None)
    is_brief = len(words) < 5 and not role
    if is_brief or _ASKING_A_NUMBER.intersection(words):
        return _as_count(text, words, label="")
    return Heading(text, role) if role else None


def _role_named(phrase: str, roles: tuple[str, ...]) -> str | None:
    """Return the first of these roles that the vocabulary has this phrase for, or None."""
    return next((role for role in roles if phrase in known(role)), None)


def _as_known_words(text: str, remark: str = "") -> Heading | None:
    """Return the heading that all the words of `text` make, or None.

    A `remark` that stood beside them in brackets becomes the label of a count.
    """
    words = _words(text)
    # A bare 20 or 20% is a value here. `finding.headers` knows when it is a heading.
    if not words or re.fullmatch(r"\W*20\W*", text):
        return Heading(text, ASIDE) if text.strip() == "#" else None
    joined = "".join(words)
    essential = "".join(word for word in words if word not in known("filler") and word != "what")
    if heading := _as_phrase(text, joined) or _as_phrase(text, essential):
        return heading
    if place := re.fullmatch("(?:rest|end|final)?([xy])(?:mm|cm|in)?", joined):
        return Heading(text, place[1])
    says_out_of = joined in known("out_of", "per") - {"a", "z", "max"}
    if says_out_of or " ".join(words).startswith("out of"):
        return Heading(text, "attempts", Confidence.WEAK)
    if set(words) <= known(*_COUNT_WORDS, "filler", "total") | _periods_after_per(words):
        return _as_count(text, words, remark)
    # A heading such as `Set` or `Week no.` only numbers the rows. One letter could be anything.
    numbers_the_rows = set(words) <= known("period", "filler") - {"s", "r", "w"}
    return Heading(text, ASIDE) if numbers_the_rows else None


def _as_phrase(text: str, phrase: str) -> Heading | None:
    """Return the heading whose words, run together, are an entry of the vocabulary, or None."""
    if role := _role_named(phrase, (*LABELS, *MISSES, KIND, ASIDE)):
        return Heading(text, role)
    if phrase in known("time_stamp"):
        return Heading(text, "date", Confidence.WEAK)
    way = re.sub(rf"^{pattern('missed')}|{pattern('missed')}$", "", phrase)
    role = _role_named(way, MISSES)
    return Heading(text, role) if role else None


def _periods_after_per(words: list[str]) -> set[str]:
    """Return the words that may follow `per`, as in `Shots per set`, if a heading has `per`."""
    return set(known("period", "player")) if known("per").intersection(words) else set()


def _as_labelled_count(text: str) -> Heading | None:
    """Return the heading of a count that has other words too, such as `Week 2 made`, or None."""
    label = _spaced(text).replace("_", " ")
    plain = unaccented(label)
    # The `hit` of `hit and stick` is part of a drill's name, and no count.
    drills = re.finditer(rf"\b{pattern('takeout', 'own_drill')}\b", plain)
    in_drills = {at for drill in drills for at in range(*drill.span())}
    count_word = rf"\b(?!(?:20|in|get|got|went)\b){pattern(*_COUNT_WORDS)}(?:'s)?\b"
    found = [word for word in re.finditer(count_word, plain) if word.start() not in in_drills]
    if not found:
        return None
    for word in reversed(found):
        names_the_drill = word[0] in known("twenty") and len(found) > 1  # As in `Open 20s made`.
        if not names_the_drill:
            label = _without(label, word)
    label = " ".join(label.split()).strip(" -–:,")
    return _as_count(text, [key_of(word[0]) for word in found], label)


def _as_count(text: str, words: list[str], label: str) -> Heading | None:
    """Return the heading of the count that these words name, or None if they name none."""
    if text.count("/") == 1:
        first, second = (str(read_heading(half.strip()).role) for half in text.split("/"))
        if first != second and {first, second} <= {"attempts", "made", "missed"}:
            return Heading(text, "made", label=label, pair=(first, second))
    kinds = [kind for kind in _COUNT_WORDS if known(kind).intersection(words)]
    if not kinds or kinds[:2] == ["percent", "missed"]:
        return None
    # `How many shots did you get in?` asks for those made, although it has the word `shots`.
    is_of_shots_and_score = kinds in (["attempts", "score"], ["attempts", "twenty", "score"])
    if is_of_shots_and_score and ("score" in words or {"in", "got", "get"} & set(words[-2:])):
        kinds = ["made"]
    role = kinds[0] if kinds[0] in COUNTS else "made"
    if not label and known("total").intersection(words):
        label = TOTAL
    confidence = Confidence.WEAK if kinds == ["score"] else Confidence.SYNONYM
    return Heading(text, role, confidence, label)


def _spaced(text: str) -> str:
    """Return a heading such as `ShotsTaken` or `Made2` with its words apart, and `%` as a word."""
    spaced = re.sub(r"(?<=[a-z]{3})(?=[A-Z][a-z])|(?<=[a-z])(?=\d)", " ", text)
    return spaced.replace("%", " percent ")


def _words(text: str) -> list[str]:
    return words_in(_spaced(text))
