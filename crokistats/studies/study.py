"""Running a study, or what is left of it."""

import contextlib
import dataclasses
import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

from crokistats.game.board import BoardLike, as_board
from crokistats.game.rules import Rules
from crokistats.reporting import reporter
from crokistats.storage import as_path
from crokistats.studies.manifest import Manifest, read_manifest
from crokistats.studies.plan import FORMAT_VERSION, Named, StudyPlan
from crokistats.studies.reading import StudySource, read_plan

if TYPE_CHECKING:
    from distributed import Client

    from crokistats.studies.folder import StudyFolder
    from crokistats.studies.result import Study


def study(
    study: StudySource,
    out: str | os.PathLike[str],
    *,
    scheduler: "str | Client | None" = None,
    board: BoardLike | None = None,
    rules: Rules | str | None = None,
    seed: int | None = None,
) -> "Study":
    """Return a Study after running many searches or many rounds into a folder.

    The searches are a grid of positions × players × boards × goals. The results are Parquet files.
    Called again on the same folder, it does only the parts that are missing.

    Args:
        study: The path of a TOML file, or a dict of the same keys. docs/studies.md lists them.
            In a dict, `styles` may have strategies of your own.
        out: The folder for the results.
        scheduler: The address or the `Client` of a Dask cluster to run on. By default, this
            machine's threads.
        board: A board to replace the study's own: a Board, "tournament", "slow" or the path of a
            saved board.
        rules: Rules to replace the study's own: a Rules, "tournament", "classic" or a race such as
            "race-to-9".
        seed: A seed of the random draws to replace the study's own.

    Example:
        >>> plan = {"positions": ["open"], "players": ["40%", "70%"], "goals": ["twenty"]}
        >>> plan |= {"places": [0], "n": 2000}
        >>> cs.study(plan, "results").table[["player", "goal", "rate"]].round(1)
          player    goal  rate
        0    40%  twenty   0.4
        1    70%  twenty   0.7
    """
    path = as_path("out", out, "Give a folder's path.")
    # This board's file is looked for in the current folder, and not beside the study.
    given = {"boards": None if board is None else as_board(board), "rules": rules, "seed": seed}
    changes = {key: value for key, value in given.items() if value is not None}
    plan = _plan_for(path, study, changes)

    # These imports are slow, so they wait until a faulty study has been refused.
    from crokistats.studies.folder import StudyFolder
    from crokistats.studies.result import Study

    folder = StudyFolder(path, plan)
    if left := folder.unfinished():
        _finish(plan, folder, left, scheduler)
    folder.remove_drafts()
    return Study(plan, folder, reused=plan.parts - len(left))


def _plan_for(folder: Path, study: StudySource, changes: dict[str, Any]) -> StudyPlan:
    """Return the study's plan as its folder's format means it, so that an older folder opens."""
    try:
        manifest = read_manifest(folder)
    except OSError:
        manifest = None  # `StudyFolder` will say what is wrong
    plan = read_plan(study, changes, manifest.version if manifest else FORMAT_VERSION)
    if manifest and manifest.version == 1:
        return _with_stored_board_names(plan, manifest)
    return plan


def _with_stored_board_names(plan: StudyPlan, manifest: Manifest) -> StudyPlan:
    """Return the plan with its boards named as in the manifest, if they can be paired.

    The board that version 1 called "default" may now be asked for as "slow".
    """
    try:
        pairs = zip(manifest.inputs["boards"], plan.boards, strict=True)
        boards = [Named(str(stored["name"]), board.value) for stored, board in pairs]
    except (KeyError, TypeError, ValueError):
        return plan  # it will be refused as another study
    return dataclasses.replace(plan, boards=boards)


def _finish(plan: StudyPlan, folder: "StudyFolder", left: list[int], scheduler: object) -> None:
    """Run the parts that are `left`, on threads or on a cluster, and write each as it comes."""
    from crokistats.studies.cluster import connected, on_cluster
    from crokistats.studies.work import on_threads, work_for

    parts = ((index, plan.part(index)) for index in left)
    connection = contextlib.nullcontext() if scheduler is None else connected(scheduler)
    with connection as client:
        folder.claim()
        if client is None:
            finished = on_threads(work_for(plan.part(0)), parts, len(left))
        else:
            # A caller's own client may be of a cluster that starts its workers when it has work.
            finished = on_cluster(client, parts, patient=client is scheduler)
        report = reporter("Running the study's parts", len(left))
        report(0)
        with contextlib.closing(finished):
            for done, (index, columns) in enumerate(finished, start=1):
                folder.write(index, columns)
                report(done)
