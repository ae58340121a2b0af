"""The notebooks as they are saved. `make check-notebooks` runs them."""

import dataclasses
import json
import re
from pathlib import Path

import pytest

import crokistats as cs
from scripts.run_notebooks import MOST_BYTES

FOLDER = Path(__file__).parents[1] / "notebooks"
NOTEBOOKS = sorted(FOLDER.glob("*.ipynb"))


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_can_be_read_without_running_it(path):
    cells = json.loads(path.read_bytes())["cells"]
    code = [cell for cell in cells if cell["cell_type"] == "code"]
    outputs = [output for cell in code for output in cell["outputs"]]
    assert [cell["execution_count"] for cell in code] == list(range(1, len(code) + 1))
    assert any("image/png" in output.get("data", {}) for output in outputs)
    kinds = {output.get("name", output["output_type"]) for output in outputs}
    assert kinds <= {"execute_result", "display_data", "stdout"}
    assert (
        "assert " in "".join(code[-1]["source"])
        and cells[-1]["source"][0] == "## What would change this\n"
    )
    assert path.stat().st_size < MOST_BYTES


def test_values_and_results_show_themselves(me):
    position = cs.Position.parse("ricochet")
    sweep = cs.sweep(position, me, "takeout", [0, 36], n=100)
    for result in (position, sweep, cs.play(position, sweep.best), cs.advise("open", me, n=100)):
        assert result._repr_png_().startswith(b"\x89PNG")
    assert "55 open 20s in 100" in me._repr_markdown_()
    assert (
        "5 mm left and 4% too hard"
        in dataclasses.replace(me, aim_bias=-1, speed_bias=0.04)._repr_markdown_()
    )


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_uses_only_public_names_and_links_to_notebooks_that_exist(path):
    code = "\n".join(sources(path, "code"))
    assert set(re.findall(r"\bcs\.(\w+)", code)) <= set(cs.__all__)
    assert not re.search(r"crokistats\.|from crokistats|\._", code)
    for link in re.findall(r"\]\((\S+\.ipynb)\)", "\n".join(sources(path, "markdown"))):
        assert (path.parent / link).is_file()


@pytest.mark.parametrize(
    ("name", "call"),
    [
        ("02-the-hammer", '"not twenty"'),
        ("03-peel-or-stick", "cs.compare_strategies("),
        ("06-what-to-practise", ".zones("),
        ("07-your-own-rounds", "cs.shot_table("),
    ],
)
def test_a_study_opens_with_an_answer_in_a_dozen_lines(name, call):
    first = sources(FOLDER / f"{name}.ipynb", "code")[0]
    assert call in first
    assert len(first.splitlines()) <= 12


def sources(path, kind):
    cells = json.loads(path.read_bytes())["cells"]
    return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == kind]
