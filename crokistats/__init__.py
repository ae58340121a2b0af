"""Which crokinole shot to take, from where, and how often it will work for you.

The names here are the whole public interface. Each is imported when first used, so that starting is quick.
"""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from crokistats.analysis.board_maps import board_map, hide_map
    from crokistats.analysis.breakdown import breakdown
    from crokistats.analysis.compare import compare, compare_players
    from crokistats.analysis.exposure import exposure
    from crokistats.analysis.means import means
    from crokistats.analysis.play import play
    from crokistats.analysis.reply import leaves, reply
    from crokistats.analysis.sensitivity import sensitivity
    from crokistats.analysis.simulate import rates, simulate, tally
    from crokistats.analysis.sweep import sweep
    from crokistats.coaching.club import club_report
    from crokistats.coaching.report import report
    from crokistats.errors import InputError
    from crokistats.fitting.board import fit_board
    from crokistats.fitting.fit import fit
    from crokistats.fitting.trend import trend
    from crokistats.game.board import Board
    from crokistats.game.named import positions
    from crokistats.game.position import Position
    from crokistats.game.rules import Rules
    from crokistats.game.scoring import score
    from crokistats.game.shot import Shot
    from crokistats.players.player import Player
    from crokistats.plots.comparison import plot_comparison
    from crokistats.plots.estimates import plot_rates
    from crokistats.records.match_record import match_record
    from crokistats.records.matches import read_matches, read_rounds
    from crokistats.records.practice import read_practice
    from crokistats.reporting import progress
    from crokistats.strategy.advice import advise
    from crokistats.strategy.games import play_games
    from crokistats.strategy.replay import replay
    from crokistats.strategy.rounds import play_rounds
    from crokistats.studies.study import study
    from crokistats.widget.explore import explore

__version__ = "0.3.0"

_HOMES = {
    "Board": "game.board",
    "InputError": "errors",
    "Player": "players.player",
    "Position": "game.position",
    "Rules": "game.rules",
    "Shot": "game.shot",
    "advise": "strategy.advice",
    "board_map": "analysis.board_maps",
    "breakdown": "analysis.breakdown",
    "club_report": "coaching.club",
    "compare": "analysis.compare",
    "compare_players": "analysis.compare",
    "explore": "widget.explore",
    "exposure": "analysis.exposure",
    "fit": "fitting.fit",
    "fit_board": "fitting.board",
    "hide_map": "analysis.board_maps",
    "leaves": "analysis.reply",
    "match_record": "records.match_record",
    "means": "analysis.means",
    "play": "analysis.play",
    "play_games": "strategy.games",
    "play_rounds": "strategy.rounds",
    "plot_comparison": "plots.comparison",
    "plot_rates": "plots.estimates",
    "positions": "game.named",
    "progress": "reporting",
    "rates": "analysis.simulate",
    "read_matches": "records.matches",
    "read_practice": "records.practice",
    "read_rounds": "records.matches",
    "replay": "strategy.replay",
    "reply": "analysis.reply",
    "report": "coaching.report",
    "score": "game.scoring",
    "sensitivity": "analysis.sensitivity",
    "simulate": "analysis.simulate",
    "study": "studies.study",
    "sweep": "analysis.sweep",
    "tally": "analysis.simulate",
    "trend": "fitting.trend",
}

__all__ = [
    "Board", "InputError", "Player", "Position", "Rules", "Shot", "advise", "board_map", "breakdown", "club_report",
    "compare", "compare_players", "explore", "exposure", "fit", "fit_board", "hide_map", "leaves", "match_record",
    "means", "play", "play_games", "play_rounds", "plot_comparison", "plot_rates", "positions", "progress", "rates",
    "read_matches", "read_practice", "read_rounds", "replay", "reply", "report", "score", "sensitivity", "simulate",
    "study", "sweep", "tally", "trend",
]  # fmt: skip


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'crokistats' has no attribute {name!r}")
    globals()[name] = getattr(importlib.import_module(f"crokistats.{_HOMES[name]}"), name)
    return globals()[name]


def __dir__() -> list[str]:
    return __all__
