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
    from crokistats.analysis.play import play
    from crokistats.analysis.reply import leaves, reply
    from crokistats.analysis.sensitivity import sensitivity
    from crokistats.analysis.simulate import rates, simulate
    from crokistats.analysis.sweep import sweep
    from crokistats.errors import InputError
    from crokistats.game.board import Board
    from crokistats.game.named import positions
    from crokistats.game.position import Position
    from crokistats.game.rules import Rules
    from crokistats.game.scoring import score
    from crokistats.game.shot import Shot
    from crokistats.players.player import Player
    from crokistats.plots.comparison import plot_comparison
    from crokistats.reporting import progress
    from crokistats.strategy.advice import advise
    from crokistats.strategy.games import play_games
    from crokistats.strategy.replay import replay
    from crokistats.strategy.rounds import play_rounds

__version__ = "0.1.0"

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
    "compare": "analysis.compare",
    "compare_players": "analysis.compare",
    "exposure": "analysis.exposure",
    "hide_map": "analysis.board_maps",
    "leaves": "analysis.reply",
    "play": "analysis.play",
    "play_games": "strategy.games",
    "play_rounds": "strategy.rounds",
    "plot_comparison": "plots.comparison",
    "positions": "game.named",
    "progress": "reporting",
    "rates": "analysis.simulate",
    "replay": "strategy.replay",
    "reply": "analysis.reply",
    "score": "game.scoring",
    "sensitivity": "analysis.sensitivity",
    "simulate": "analysis.simulate",
    "sweep": "analysis.sweep",
}

__all__ = [
    "Board", "InputError", "Player", "Position", "Rules", "Shot", "advise", "board_map", "breakdown", "compare",
    "compare_players", "exposure", "hide_map", "leaves", "play", "play_games", "play_rounds", "plot_comparison",
    "positions", "progress", "rates", "replay", "reply", "score", "sensitivity", "simulate", "sweep",
]  # fmt: skip


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'crokistats' has no attribute {name!r}")
    globals()[name] = getattr(importlib.import_module(f"crokistats.{_HOMES[name]}"), name)
    return globals()[name]


def __dir__() -> list[str]:
    return __all__
