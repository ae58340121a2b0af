"""What a report is made of. Every number is already in words here, so the page and the PDF cannot disagree."""

from collections.abc import Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Paragraph:
    text: str
    small: bool = False
    kind: str = field(default="paragraph", init=False)


@dataclass(frozen=True)
class Action:
    """One numbered thing to do. `gain` and `doubt` are empty if it has no price."""

    number: int
    title: str
    gain: str
    doubt: str
    reason: str
    drill: str
    kind: str = field(default="action", init=False)


@dataclass(frozen=True)
class Card:
    """A picture, with its text alternative, beside a few lines."""

    title: str
    svg: str
    alt: str
    lines: Sequence[str]
    kind: str = field(default="card", init=False)


@dataclass(frozen=True)
class Table:
    """The first cell of a row names it."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    kind: str = field(default="table", init=False)


@dataclass(frozen=True)
class Sheet:
    """A table to write on, and the same as a file."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    csv: str
    kind: str = field(default="sheet", init=False)


@dataclass(frozen=True)
class Link:
    """To a file beside the report."""

    text: str
    file: str
    kind: str = field(default="link", init=False)


Block = Paragraph | Action | Card | Table | Sheet | Link


@dataclass(frozen=True)
class Section:
    title: str
    blocks: Sequence[Block]
    own_page: bool = False


@dataclass(frozen=True)
class Document:
    title: str
    subtitle: str
    sections: Sequence[Section]
