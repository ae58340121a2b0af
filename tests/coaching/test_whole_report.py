"""One report with every section, in both forms."""

import re
from pathlib import Path

import pytest
from pypdf import PdfReader

from crokistats.coaching.assessment import Assessment
from crokistats.coaching.forms import render
from crokistats.coaching.options import as_options
from crokistats.coaching.pupil_sources import as_pupil
from crokistats.coaching.report import documents
from crokistats.coaching.sections import by_score
from crokistats.game.setting import Setting
from crokistats.strategy import pricing
from tests.coaching.reading import text_of
from tests.paths import DATA

pytestmark = pytest.mark.slow

SEASON = DATA / "season.csv"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    options = as_options(Setting(), positions={"W" * 60: "ricochet"}, full=True)
    with pytest.MonkeyPatch.context() as smaller:
        smaller.setattr(pricing, "ROUNDS_EACH", 4)
        smaller.setattr(by_score, "_POSITIONS", {"On an open board": "open"})
        (document,) = documents([Assessment(as_pupil(SEASON, None, options.setting), options)])
    folder = tmp_path_factory.mktemp("report")
    for name, paper in (("report.html", "a4"), ("a4.pdf", "a4"), ("letter.pdf", "letter")):
        (folder / name).write_bytes(render(Path(name), document, paper))
    return folder


def test_the_page_and_the_pdf_have_the_same_numbers_in_order(folder):
    page, pdf = (
        re.findall(r"\d+(?:[.,]\d+)*", text_of(folder / name)) for name in ("report.html", "a4.pdf")
    )
    assert len(page) > 150 and page == pdf


def test_page_one_stands_alone_in_plain_words_on_both_papers(folder):
    for name, width in (("a4.pdf", 595), ("letter.pdf", 612)):
        first, second, *_ = PdfReader(folder / name).pages
        text = first.extract_text()
        assert round(first.mediabox.width) == width
        assert text.count("Drill:") == 3 and second.extract_text().startswith("Homework")
        assert not re.search(r"interval|deviation|_sd|bias|prior|posterior|Monte|seed|n = ", text)


@pytest.mark.parametrize("width", [390, 1280])
def test_in_a_browser(folder, chromium, width):
    page = chromium.new_page(viewport={"width": width, "height": 800})
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto((folder / "report.html").as_uri())
    assert [url for url in asked if not url.startswith("data:")] == [page.url]
    assert page.locator("h2").count() == 8
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    pictures = page.evaluate(
        "[...document.images].map(image => [image.naturalWidth, image.alt.length])"
    )
    assert len(pictures) == 10 and all(drawn > 0 and alt > 30 for drawn, alt in pictures)
    faults = page.evaluate("""() => {
          const all = [...document.querySelectorAll("h1, h2, h3, p, img, th, td, caption")];
          const boxes = all.map(each => each.getBoundingClientRect());
          const shared = (a, b, low, high) =>
            Math.min(a[high], b[high]) - Math.max(a[low], b[low]) > 2;
          const overlaps = k => boxes.slice(0, k).some(box =>
            shared(box, boxes[k], "left", "right") && shared(box, boxes[k], "top", "bottom"));
          return all.filter((each, k) => each.scrollWidth > each.clientWidth + 1 || overlaps(k))
            .map(each => each.outerHTML.slice(0, 80));
        }""")
    assert faults == []
