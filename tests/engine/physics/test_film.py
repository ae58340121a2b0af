"""The default board against the two filmed shots that it was fitted to."""

import re

import pytest

import crokistats as cs
from benchmarks.manual import MODEL
from crokistats.game.board import PHYSICS
from scripts.filmed_shots import filmed_shots, replay
from scripts.fit_default_board import best_board


@pytest.mark.parametrize("filmed", filmed_shots(), ids=lambda filmed: filmed.name)
def test_a_filmed_shot_is_replayed_on_the_default_board_and_not_on_the_slow_one(filmed):
    measured, slow = (replay(filmed, board) for board in (cs.Board(), cs.Board.named("slow")))
    assert filmed.tags <= measured.played.tags and measured.rms < 3.5
    assert slow.rms > 10


def test_the_default_board_is_what_the_fit_gives_and_the_manual_prints():
    board = cs.Board()
    assert best_board(board.disc_friction, board.peg_friction) == board
    printed = dict(re.findall(r"(?m)^\| `(\w+)` \| ([\d.]+) \|", MODEL.read_text("utf-8")))
    assert printed == {name: f"{getattr(board, name):g}" for name in PHYSICS}
