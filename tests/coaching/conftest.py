from importlib import import_module

import pytest

from crokistats.coaching import pricing
from crokistats.coaching.sections import actions, open_twenty, practice, since


@pytest.fixture
def no_cards(monkeypatch):
    """Only the sections that search no position."""
    kept = [part.section for part in (actions, open_twenty, since, practice)]
    monkeypatch.setattr(import_module("crokistats.coaching.report"), "SECTIONS", kept)


@pytest.fixture
def quick(no_cards, monkeypatch):
    monkeypatch.setattr(pricing, "ROUNDS_EACH", 4)
