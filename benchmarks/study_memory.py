"""Peak memory of a study that writes the table of shots. It exits 1 if that grows with the study.

A million rows take 20 core-minutes to play. So the long studies play one batch of rounds and use it
again, and a short one, with parts of the full size, shows what real playing adds.
"""

import functools
import resource
import subprocess
import sys
import tempfile
from typing import Any
from unittest import mock

import pandas as pd

import crokistats as cs
from crokistats.api.rounds import shots_table
from crokistats.studies import plan, rounds

_RUNS = [("played", 1024), ("repeated", 16_384), ("repeated", 62_500), ("repeated", 125_000)]
_MOST_GROWTH = 1.25


def peak_of(how: str, count: int) -> float:
    """Run a study of so many rounds in this process, and return its peak memory in MB."""
    played_once = functools.cache(shots_table)

    def repeated(*arguments: Any) -> pd.DataFrame:
        *start, numbers = arguments
        return played_once(*start, range(len(numbers))).copy()

    with (
        tempfile.TemporaryDirectory() as folder,
        mock.patch.object(plan, "_FEWEST_ROUNDS_IN_A_PART", 512),
        mock.patch.object(rounds, "shots_table", shots_table if how == "played" else repeated),
    ):
        done = cs.study({"rounds": count, "table": "shots"}, folder)
        assert done.rates["n"][0] == count
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def main() -> None:
    peaks = []
    for how, count in _RUNS:
        command = [sys.executable, "-m", "benchmarks.study_memory", how, str(count)]
        peaks.append(float(subprocess.check_output(command)))
        print(f"{16 * count:>9,} rows, {how}: {peaks[-1]:.0f} MB")
    sys.exit(max(peaks) > _MOST_GROWTH * min(peaks))


if __name__ == "__main__":
    if len(sys.argv) == 1:
        main()
    else:
        print(peak_of(sys.argv[1], int(sys.argv[2])))
