"""The command that runs a study."""

import contextlib
import logging
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

import crokistats as cs
from crokistats.cli import options
from crokistats.cli.outputs import Output
from crokistats.game.setting import MOST_SEED
from crokistats.reporting import note


def study(
    file: Annotated[
        Path, typer.Argument(metavar="STUDY.toml", help="What to work out.", readable=False)
    ],
    out: Annotated[
        str,
        typer.Option(
            "--out",
            metavar="FOLDER",
            help="For the results: new, empty, or this study's to resume.",
        ),
    ],
    scheduler: Annotated[
        str | None,
        typer.Option(
            metavar="ADDRESS",
            help="A Dask scheduler, as tcp://HOST:8786.  [default: this machine's threads]",
        ),
    ] = None,
    rules: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="tournament, classic or a race, in place of the study's."
        ),
    ] = None,
    board: Annotated[
        str | None,
        typer.Option(
            metavar="BOARD", help="tournament, slow or a saved board, in place of the study's."
        ),
    ] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", min=0, max=MOST_SEED, help="In place of the study's.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Work out a grid of positions, players, boards and goals, or many rounds, into Parquet files.

    Run it again to resume. A study is a TOML file such as:

    \b
      positions = ["open", "opp 15 @ 2:00"]
      players = ["novice", "64%", "me.json"]
      goals = ["twenty", "hide"]

    For rounds, give players and rounds = 1000 instead. Add table = "shots" for a row a shot.
    """
    with _without_logs():
        done = cs.study(file, out, scheduler=scheduler, board=board, rules=rules, seed=seed)
    from crokistats.studies.words import is_small, rate_lines

    for sentence in done.notes:
        note(sentence)
    shows_rates = is_small(done.question)
    data = {
        "rows": done.rows,
        "parts": done.parts,
        "reused": done.reused,
        "made_by": done.made_by,
        "rates": done.rates if shows_rates else None,
    }
    # pandas takes a relative path with a colon for an address.
    readable_path = str(done.folder.absolute()) if ":" in out else out
    lines = rate_lines(done.question, done.rates) if shows_rates else []
    lines += [str(done), f"Read it with pandas.read_parquet({readable_path!r})."]
    # The JSON gives the folder as `out`, while the words have named it already.
    Output(done.folder if as_json else None, as_json).show(data, lines)


@contextlib.contextmanager
def _without_logs() -> Iterator[None]:
    """Turn logging off within this block.

    Dask logs a traceback for each failure that the study reports in a line.
    """
    logging.disable()
    try:
        yield
    finally:
        logging.disable(logging.NOTSET)
