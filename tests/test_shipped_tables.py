"""No shipped table is older than the model that it stands for."""

import shutil
from dataclasses import replace

import pandas as pd
import pytest

import crokistats as cs
from crokistats.studies.reading import read_plan
from crokistats.studies.work import work_for
from scripts import stamps
from tests.paths import ROOT


@pytest.mark.parametrize("table", stamps.TABLES, ids=lambda table: table.name)
def test_a_table_was_made_by_the_present_model(table):
    remedy = f"Make it again: python -m scripts.{stamps.TABLES[table][0]}"
    assert stamps.present_stamp(table) == stamps.stored_stamps()[table.name], remedy


def test_slightly_other_physics_would_make_a_table_stale(monkeypatch):
    play, board = cs.play_rounds, replace(cs.Board(), peg_restitution=cs.Board().peg_restitution - 0.01)
    monkeypatch.setattr(cs, "play_rounds", lambda *given, **keywords: play(*given, board=board, **keywords))
    assert stamps.present_stamp(stamps.TWENTIES) != stamps.stored_stamps()[stamps.TWENTIES.name]


def test_the_shipped_study_is_whole_and_the_present_model_gives_its_numbers(tmp_path):
    file, folder = ROOT / "studies" / "every-point.toml", tmp_path / "every-point"
    done = cs.study(file, shutil.copytree(file.with_suffix(""), folder))
    assert done.reused == done.parts and done.question.setting.board == cs.Board()

    part = read_plan(file).part(done.parts // 2)
    part = part._replace(cases=part.cases[:8])
    again = pd.DataFrame(work_for(part)(part, lambda: None))
    stored = pd.read_parquet(folder / f"part-{done.parts // 2:07}.parquet").head(len(again))
    pd.testing.assert_frame_equal(again, stored)
