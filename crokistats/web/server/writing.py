"""The jobs that write a review or a report into the club's folder. They run in a worker."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass

from crokistats.coaching.blocks import Document
from crokistats.coaching.forms import SUFFIXES, render
from crokistats.coaching.kept import standing_homework
from crokistats.coaching.report import default_report
from crokistats.coaching.review_pages import review_page
from crokistats.messages import Message
from crokistats.storage import write_together
from crokistats.web import views
from crokistats.web.answers.reviewing import AskedReview, review_view
from crokistats.web.club.folder import Folder
from crokistats.web.club.homework import keep_homework
from crokistats.web.club.members import file_stem
from crokistats.web.club.sheets import date_text
from crokistats.web.club.skills import export_profile, skill_of


@dataclass(frozen=True)
class WrittenDocument:
    """What the page shows of a report: its opening, and its files' names."""

    lines: Sequence[str | Message]
    files: list[str]


def write_review(folder: Folder, asked: AskedReview) -> views.Json:
    """Write the review of a game as a web page and a PDF. Return its view, with those `files`."""
    record = asked.reviewed(folder)
    stem = f"review-{asked.path.stem}"
    if asked.round_number is not None:
        stem += f"-{asked.round_number}"
    document = review_page(record, asked.path.name, _review_title(asked))
    return review_view(record) | {"files": _written(folder, stem, document)}


def _review_title(asked: AskedReview) -> str:
    """Return a title such as `Ann against Bo, 3 May 2026, round 2`."""
    path, round_number, about = asked
    day = dt.date.fromisoformat(date_text(path))
    title = f"{about.text('me')} against {about.text('them')}, {day.day} {day:%B %Y}"
    return title if round_number is None else f"{title}, round {round_number}"


def write_report(folder: Folder, name: str, full: bool = False) -> WrittenDocument:
    """Write a member's report: two pages or, if `full`, all. It sets homework if they have none."""
    skill = skill_of(folder, name)
    export_profile(folder, skill)
    document, first_action = default_report(skill.pupil, full)
    lines = [skill.page.needs] if skill.page.needs else []
    if first_action:
        lines.append(f"First: {first_action}.")
    files = _written(folder, f"report-{file_stem(name)}", document)
    if not standing_homework(skill.pupil):
        keep_homework(folder, name, document)
    return WrittenDocument([*lines, *skill.notes], files)


def _written(folder: Folder, stem: str, document: Document) -> list[str]:
    """Write a document as a web page and as a PDF, and return the files' names."""
    targets = [folder.reports / f"{stem}{suffix}" for suffix in SUFFIXES]
    write_together({target: render(target, document, "a4") for target in targets})
    return [target.name for target in targets]
