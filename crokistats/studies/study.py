"""Running a study, or what is left of it."""

import contextlib
import os
from typing import TYPE_CHECKING

from crokistats.game.board import Board
from crokistats.game.rules import Rules
from crokistats.reporting import reporter
from crokistats.storage import as_path
from crokistats.studies.plan import Plan
from crokistats.studies.reading import Source, read_plan

if TYPE_CHECKING:
    from distributed import Client

    from crokistats.studies.folder import Folder
    from crokistats.studies.result import Study


def study(
    study: Source,
    out: str | os.PathLike[str],
    *,
    scheduler: "str | Client | None" = None,
    board: Board | None = None,
    rules: Rules | str | None = None,
    seed: int | None = None,
) -> "Study":
    """Run a grid of positions × players × boards × goals, or many rounds, into a folder of Parquet files.

    `study` is the path of a TOML file, or a dict of the same keys; `board`, `rules` and `seed` replace its own.
    The work runs on this machine's threads, or on the Dask cluster whose address or `Client` is `scheduler`.
    Called again on the same folder, it does only the parts that are missing.
    """
    plan, path = read_plan(study, board=board, rules=rules, seed=seed), as_path("out", out, "Give a folder's path.")

    from crokistats.studies.folder import Folder  # late, so that a faulty study is refused at once
    from crokistats.studies.result import Study

    folder = Folder(path, plan)
    if left := folder.unfinished():
        _finish(plan, folder, left, scheduler)
    folder.sweep()
    return Study(folder, plan, reused=plan.parts - len(left))


def _finish(plan: Plan, folder: "Folder", left: list[int], scheduler: object) -> None:
    from crokistats.studies.cluster import connected, on_cluster
    from crokistats.studies.local import on_threads
    from crokistats.studies.work import work_for

    jobs = ((index, plan.part(index)) for index in left)
    with contextlib.nullcontext() if scheduler is None else connected(scheduler) as client:
        folder.claim()
        if client is None:
            parts = on_threads(work_for(plan.part(0)), jobs, len(left))
        else:
            parts = on_cluster(client, jobs, patient=client is scheduler)
        report = reporter("Running the study's parts", len(left))
        report(0)
        with contextlib.closing(parts):
            for done, (index, columns) in enumerate(parts, start=1):
                folder.write(index, columns)
                report(done)
