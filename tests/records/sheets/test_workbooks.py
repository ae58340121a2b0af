"""Workbooks, built here from the least XML that their formats allow."""

import sys

import pandas as pd
import pytest

from crokistats.records.practice.reader import read_practice

HEADER = {"A1": "player", "B1": "attempts", "C1": "made"}
ONE_BATCH = {**HEADER, "A2": "Sample A", "B2": 50, "C2": 27}
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def tab_xml(cells, merged=None):
    rows = {}
    for place, value in cells.items():
        body = f' t="inlineStr"><is><t>{value}</t></is>' if isinstance(value, str) else f"><v>{value}</v>"
        rows.setdefault(place.lstrip("ABCDFX"), []).append(f'<c r="{place}"{body}</c>')
    data = "".join(f'<row r="{number}">{"".join(row)}</row>' for number, row in rows.items())
    merges = f'<mergeCells><mergeCell ref="{merged}"/></mergeCells>' if merged else ""
    return f"<worksheet><sheetData>{data}</sheetData>{merges}</worksheet>"


@pytest.fixture
def xlsx(zipped):
    def build(**tabs):
        sheets = "".join(f'<sheet name="{name}" r:id="{name}"/>' for name in tabs)
        link = '<Relationship Id="{0}" Type="{1}" Target="{2}"/>'.format
        links = "".join(link(name, f"{RELATIONS}/worksheet", f"worksheets/{name}.xml") for name in tabs)
        book = link("book", f"{RELATIONS}/officeDocument", "xl/workbook.xml")
        return zipped(
            {
                "_rels/.rels": f"<Relationships>{book}</Relationships>",
                "xl/workbook.xml": f'<workbook xmlns:r="{RELATIONS}"><sheets>{sheets}</sheets></workbook>',
                "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
                **{f"xl/worksheets/{name}.xml": xml for name, xml in tabs.items()},
            }
        )

    return build


def test_ods(sheet, zipped):
    text = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'.format
    typed = '<table:table-cell office:value-type="{}" office:{}="{}"/>'.format
    rows = [
        text("date") + text("attempts") + text("made %"),
        typed("date", "date-value", "2026-03-04") + typed("float", "value", 50) + typed("percentage", "value", 1),
    ]
    body = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
    parts = {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest:manifest/>",
        "content.xml": f'<table:table table:name="Shots">{body}</table:table>',
    }
    frame = read_practice(sheet(zipped(parts)))
    assert frame[["date", "attempts", "made"]].to_numpy().tolist() == [[pd.Timestamp("2026-03-04"), 50, 50]]


def test_the_tab_with_practice_rows_is_found(sheet, xlsx):
    book = xlsx(Cover=tab_xml({"A1": "Club"}), Blank=tab_xml(HEADER), Shots=tab_xml(ONE_BATCH), Spare=tab_xml({}))
    assert read_practice(sheet(book)).to_numpy().tolist() == [["Sample A", 50, 27]]


def test_two_tabs_of_practice_rows_are_refused(refusal, xlsx):
    assert "tab 'May' and tab 'June' both" in refusal(xlsx(May=tab_xml(ONE_BATCH), June=tab_xml(ONE_BATCH)))


def test_a_merged_name_belongs_to_each_row(sheet, xlsx):
    book = xlsx(Shots=tab_xml({**ONE_BATCH, "B3": 10, "C3": 4}, merged="A2:A3"))
    assert list(read_practice(sheet(book)).player) == ["Sample A", "Sample A"]


def test_rows_keep_their_numbers_and_numbers_their_decimals(refusal, xlsx):
    book = xlsx(Shots=tab_xml({"B4": "attempts", "C4": "made", "B6": 1.234, "C6": 1}))
    assert refusal(book).startswith("practice.csv, row 6: 'attempts' is 1.234")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit on memory")
def test_a_far_stray_cell_does_not_exhaust_memory(refusal, xlsx):
    assert "too large" in refusal(xlsx(Shots=tab_xml({**ONE_BATCH, "XFD1048576": 1})))


def test_damaged_and_foreign_archives(refusal, samples, zipped, capfd):
    for name in ("percent-cells.xlsx", "excel-97.xls"):
        assert "damaged workbook" in refusal((samples / name).read_bytes()[:700])
    assert "another kind of file" in refusal(zipped({"word/document.xml": "<document/>"}))
    assert capfd.readouterr() == ("", "")
