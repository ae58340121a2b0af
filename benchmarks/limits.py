"""How soon input past each limit is refused, with 2 GB of memory, and how a sheet's time grows.

Exits 1 on a miss.
"""

import contextlib
import functools
import resource
import subprocess
import sys
import tempfile
import time
import timeit
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import crokistats as cs
from crokistats.records.sheets import sizes
from crokistats.storage import MAX_BYTES

REAL_ROWS = 14_821  # of the Crokinole Reference workbook
_XML = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
_LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_TYPES = "http://schemas.openxmlformats.org/package/2006/relationships"


def workbook(name: str, rows: Iterable[Sequence[object]], padding: int = 0) -> str:
    def cell(value: object) -> str:
        return (
            f'<c t="inlineStr"><is><t>{value}</t></is></c>'
            if isinstance(value, str)
            else f"<c><v>{value}</v></c>"
        )

    def link(kind: str, target: str) -> str:
        relationship = f'<Relationship Id="a" Type="{_LINKS}/{kind}" Target="{target}"/>'
        return f'<Relationships xmlns="{_TYPES}">{relationship}</Relationships>'

    cells = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
    tab = '<sheets><sheet name="Sheet" sheetId="1" r:id="a"/></sheets>'
    with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as book:
        book.writestr("_rels/.rels", link("officeDocument", "xl/workbook.xml"))
        book.writestr("xl/_rels/workbook.xml.rels", link("worksheet", "tab.xml"))
        book.writestr("xl/workbook.xml", f'<workbook {_XML} xmlns:r="{_LINKS}">{tab}</workbook>')
        book.writestr(
            "xl/tab.xml",
            f"<worksheet {_XML}><sheetData>{cells}{' ' * padding}</sheetData></worksheet>",
        )
    return name


def text_file(name: str, text: str) -> str:
    Path(name).write_text(text, encoding="cp1250")
    return name


def practice(count: int) -> Iterator[Sequence[object]]:
    yield "player", "date", "attempts", "made", "short", "long"
    yield from (
        (f"Próbka {k % 300}", f"2026-03-{1 + k % 28:02}", 50, k % 40, 4, 5) for k in range(count)
    )


def scorecards(count: int) -> Iterator[Sequence[object]]:
    yield (
        "Tournament",
        "Category",
        "Player",
        "Opponent",
        "Pts/20s",
        "Total",
        "Round1",
        "Round2",
        "Round3",
        "Round4",
    )
    for game in range(count // 4):
        names = f"P{game % 17}", f"Q{game % 19}"
        for sides in (names, names[::-1]):
            yield from (
                (f"T{game // 300}", "Singles", *sides, kind, 4, 1, 1, 1, 1)
                for kind in ("Pts", "20s")
            )


def as_text(rows: Iterable[Sequence[object]]) -> str:
    return "\n".join(",".join(map(str, row)) for row in rows)


def past_the_limits() -> dict[str, list[str]]:
    """By the words that must name the limit."""
    over = sizes.MAX_ROWS + 1000
    discs = "; ".join(f"opp {x},{y}" for x in range(-80, 81, 40) for y in range(120, 281, 40))
    return {
        "30 MB": ["fit", text_file("big.csv", "x" * (MAX_BYTES + 1))],
        "over 30 MB": ["report", "--player", "big.csv", "--out", "report.pdf"],
        "300 MB": ["fit", workbook("bomb.xlsx", practice(1), sizes.MAX_UNPACKED)],
        "200,000 rows": ["fit", text_file("long.csv", as_text(practice(4 * over)))],
        "200,000 rows or": ["records", workbook("long.xlsx", scorecards(over))],
        "200 columns": ["fit", text_file("wide.csv", "attempts,made" + ",x" * 10**6)],
        "50 levels": ["records", text_file("deep.json", "[" * 10**6)],
        "limit of 50 levels": ["heatmap", "--board", text_file("board.json", "[" * 60 + "]" * 60)],
        "1,000,000 bytes": ["heatmap", "--board", text_file("big.json", " " * 2 * 10**6)],
        "50": ["heatmap", "--goal", "(" * 60 + "twenty" + ")" * 60],
        "2,000 characters": ["heatmap", "--goal", "twenty or " * 300],
        "24": ["heatmap", discs],
        "250000": ["match", "--games", "250001"],
        "500,000 bytes": ["study", "big.json", "--out", "out"],
        "1,000,000,000": [
            "study",
            text_file("s.toml", "rounds = 1e9\nplayers = ['novice', 'expert']"),
            "--out",
            "out",
        ],
    }


def refusal_seconds(limit: str, arguments: list[str]) -> float:
    start = time.perf_counter()
    done = subprocess.run(
        [sys.executable, "-m", "crokistats", *arguments],
        capture_output=True,
        text=True,
        check=False,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30)),
    )
    seconds = time.perf_counter() - start
    print(f"{seconds:4.1f} s  {done.stderr.strip()[:150]}")
    if done.returncode != 2 or done.stderr.count("\n") != 1 or limit not in done.stderr:
        raise SystemExit(f"That is not one line that names {limit!r}.")
    return seconds


def growth() -> Iterator[float]:
    """Each turn has other rows, because the last file that was read is remembered."""
    for rows, read in ((practice, cs.read_practice), (scorecards, cs.read_matches)):
        for write in (workbook, lambda name, rows: text_file(name, as_text(rows))):
            counts = [times * REAL_ROWS + 4 * turn for turn in range(3) for times in (1, 10)]
            times = [
                timeit.timeit(functools.partial(read, write("sheet", rows(count))), number=1)
                for count in counts
            ]
            print(f"{rows.__name__}: {min(times[::2]):.2f} s, and {min(times[1::2]):.2f} s")
            yield min(times[1::2]) / min(times[::2])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        slowest = max(refusal_seconds(*case) for case in past_the_limits().items())
        most = max(growth())
    words = (
        f"With 2 GB of memory, the slowest refusal takes {slowest:.1f} s. A sheet of"
        f" {10 * REAL_ROWS:,} rows takes at most {most:.1f} times as long as one of {REAL_ROWS:,}:"
        " practice or scorecards, as text or as a workbook."
    )
    print(words)
    sys.exit(slowest >= 2 or most > 12)
