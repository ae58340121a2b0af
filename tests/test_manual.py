import re
import shlex
import shutil
from pathlib import Path

import pytest

import crokistats as cs
from crokistats.cli import _COMMANDS, main
from crokistats.game.tags import Tag
from scripts import make_reference

ROOT = Path(__file__).parent.parent
PAGES = {
    path: path.read_text(encoding="utf-8")
    for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
}
EXAMPLES = {
    path.name: code
    for path, text in PAGES.items()
    for code in re.findall(r"```python\n(.*?)```", text, re.DOTALL)
}


@pytest.mark.parametrize("page", EXAMPLES)
def test_an_example_runs_and_advises_a_shot(page, capsys, monkeypatch):
    monkeypatch.chdir(ROOT)
    exec(EXAMPLES[page], {})
    assert "shoot from" in capsys.readouterr().out.lower()


@pytest.mark.parametrize("page", ["README.md", "docs/guide.md", "docs/matches.md"])
@pytest.mark.slow
def test_the_commands_on_a_page_run(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "data", "data")
    commands = [
        shlex.split(line, comments=True)
        for line in re.findall(r"(?m)^crokistats (.*)", PAGES[ROOT / page])
    ]
    assert commands
    for arguments in commands:
        with pytest.raises(SystemExit) as stopped:
            main(arguments)
        printed = capsys.readouterr()
        assert stopped.value.code == 0 and printed.out, (arguments, printed.err)
        assert (
            "--out" not in arguments or Path(arguments[arguments.index("--out") + 1]).stat().st_size
        )


def test_every_link_leads_somewhere():
    for page, text in PAGES.items():
        for name, anchor in re.findall(r"\]\(([^)#]+)#?([^)]*)\)", text):
            target = (page.parent / name).resolve()
            assert target.exists(), (page.name, name)
            assert not anchor or f"# {anchor.replace('-', ' ')}\n" in PAGES[target].lower().replace(
                "-", " "
            ).replace(",", "")


def test_the_reference_names_every_tag_and_command():
    reference = PAGES[ROOT / "docs" / "reference.md"]
    assert [name for name in [*_COMMANDS, *Tag] if f"`{name}`" not in reference] == []


def test_the_page_of_functions_is_that_of_the_docstrings_and_has_every_export():
    page = PAGES[make_reference.PAGE]
    assert page == make_reference.page(), "Run: python -m scripts.make_reference"
    assert sorted(re.findall(r"(?m)^### (\w+)", page)) == sorted(cs.__all__)
