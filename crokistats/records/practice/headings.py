"""The words that people put over a column, and the column that each means."""

import functools
import re

MISSES = ("short", "long", "left", "right", "peg", "lip_out")

_NAMES = {
    "player": "player players name names playername playersname fullname firstname lastname surname "
    "shooter who person member",
    "date": "date day when sessiondate practicedate dateplayed datetime timestamp",
    "drill": "drill drills drilltype drillname exercise shottype",
    "position": "position setup",
    "from": "from lane place shotfrom shootingfrom",
    "context": "context setting",
    "short": "short tooshort",
    "long": "long toolong",
    "left": "left wideleft",
    "right": "right wideright",
    "peg": "peg pegs post posts hitpeg peghits",
    "lip_out": "lipout lipouts lippedout lip rimout rimouts",
}
_BY_NAME = {name: column for column, names in _NAMES.items() for name in names.split()}

# The counts are named by phrases ("shots made", "20 attempts"), in which the earliest kind here decides.
_COUNT_WORDS = (
    ("percent", "percent percentage pct rate accuracy ratio"),
    ("missed", "missed miss misses failed fails failures"),
    ("made", "made make makes hit hits sunk scored success successes successful"),
    ("attempts", "attempts attempt attempted att tries tried shots shot taken trials flicks discs"),
    ("made", "20 20s twenty twenties"),
)
_FILLERS = {"total", "number", "num", "no", "nr", "n", "of", "count", "open", "in"}
_VOCABULARY = _FILLERS.union(*(words.split() for _, words in _COUNT_WORDS))


OUTCOMES = ("made", "missed", "percent")


@functools.lru_cache(maxsize=1024)
def column_for(heading: str) -> str | None:
    """Return the practice sheet's column that `heading` names, or None. A remark in brackets may be ignored."""
    if len(heading) > 60:
        return None
    return _column(heading) or _column(re.sub(r"[(\[].*[)\]]", "", heading))


def _column(heading: str) -> str | None:
    """Return the column that all the words of `heading` name, such as `made` for `Shots made`, or None."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z]|\d)", " ", heading).casefold().replace("%", " percent ")
    words = re.findall(r"[^\W_]+", re.sub("['’]", "", spaced))
    if column := _BY_NAME.get("".join(words)):
        return column
    if (way := _BY_NAME.get(re.sub("^miss(ed|es)?|miss(ed|es)?$", "", "".join(words)))) in MISSES:
        return way
    # A bare 20 or 20% is a value, not a heading.
    if not set(words) <= _VOCABULARY or re.fullmatch(r"\W*20\W*", heading):
        return None
    kinds = [column for column, known in _COUNT_WORDS if set(words) & set(known.split())]
    return kinds[0] if kinds and kinds[:2] != ["percent", "missed"] else None
