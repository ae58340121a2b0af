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
# A page's blocks of Python build on each other, so they run as one program.
EXAMPLES = {
    path.name: "\n".join(re.findall(r"```python\n(.*?)```", text, re.DOTALL))
    for path, text in PAGES.items()
    if "```python" in text
}
ADVISING = ("README.md", "reference.md")
LINK = re.compile(r"\]\(([^)#]+)#?([^)]*)\)")
FIGURE = re.compile(r"\b\d+(?:[.,]\d+)*(?!\w)%?")  # "20s" is no figure


@pytest.mark.parametrize("page", ADVISING)
def test_an_example_runs_and_advises_a_shot(page, capsys):
    exec(EXAMPLES[page], {})
    assert "shoot from" in capsys.readouterr().out.lower()


@pytest.mark.parametrize("page", [page for page in EXAMPLES if page not in ADVISING])
@pytest.mark.slow
def test_a_longer_example_prints_or_saves_its_answer(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "data", "data")
    exec(EXAMPLES[page], {})
    assert capsys.readouterr().out or any(path.is_file() for path in tmp_path.iterdir())


@pytest.mark.parametrize(
    "page", ["README.md", "docs/guide.md", "docs/coaching.md", "docs/matches.md"]
)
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


def sections(text):
    """Return the text under each of a page's headings, by its anchor."""
    _, *parts = re.split(r"(?m)^#+ (.*)\n", re.sub(r"(?s)```.*?```", "", text))
    anchors = [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in parts[::2]]
    return dict(zip(anchors, parts[1::2], strict=True))


def test_every_link_leads_somewhere():
    for page, text in PAGES.items():
        for name, anchor in LINK.findall(text):
            if not name.startswith("https://"):
                target = (page.parent / name).resolve()
                assert target.exists(), (page.name, name)
                assert not anchor or anchor in sections(PAGES[target]), (page.name, name, anchor)


def test_each_figure_of_the_readme_stands_in_the_section_that_it_links_to():
    claims = sections(PAGES[ROOT / "README.md"])["how-far-to-trust-it"].split("\n- ")
    assert sum(len(FIGURE.findall(claim)) for claim in claims) >= 4
    for claim in claims:
        linked = [
            sections(PAGES[ROOT / name])[anchor] for name, anchor in LINK.findall(claim) if anchor
        ]
        assert set(FIGURE.findall(claim)) <= set(FIGURE.findall(" ".join(linked))), claim


def test_the_reference_names_every_tag_and_command():
    reference = PAGES[ROOT / "docs" / "reference.md"]
    assert [name for name in [*_COMMANDS, *Tag] if f"`{name}`" not in reference] == []


def test_the_page_of_functions_is_that_of_the_docstrings_and_has_every_export():
    page = PAGES[make_reference.PAGE]
    assert page == make_reference.page(), "Run: python -m scripts.make_reference"
    assert sorted(re.findall(r"(?m)^### (\w+)", page)) == sorted(cs.__all__)
