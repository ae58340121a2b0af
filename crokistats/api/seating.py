"""Two sides and their styles as a caller gives them, checked and seated."""

from collections.abc import Callable, Sequence

from crokistats.api.players import PlayerLike, as_player
from crokistats.errors import InputError, one_of, quoted
from crokistats.game.board import Board
from crokistats.game.round_state import RoundState
from crokistats.game.setting import Setting
from crokistats.players.player import Player
from crokistats.strategy.seating import Seating
from crokistats.strategy.strategies import OwnStrategy, Strategies, Strategy
from crokistats.strategy.styles import Style

Side = PlayerLike | Sequence[PlayerLike]
StrategyLike = str | Callable[[RoundState], object]


def as_seating(
    one: Side,
    other: Side,
    styles: Sequence[StrategyLike],
    setting: Setting,
    allow_for_bias: bool = False,
) -> Seating:
    """Return the seating that a caller's two sides and their `styles` describe."""
    return Seating.between(
        _players_of(one, setting.board, "player"),
        _players_of(other, setting.board, "opponent"),
        setting,
        _as_strategies(styles),
        bool(allow_for_bias),
    )


def as_style(given: object, label: str = "style") -> Style:
    """Return the style that a caller names. `label` is what a refusal calls the argument."""
    return Style(one_of(label, given, [style.value for style in Style]))


def as_strategy(given: object, label: str = "style") -> Strategy:
    """Return a caller's function as a strategy, or else the style that they name."""
    return OwnStrategy(given) if callable(given) else as_style(given, label)


def _as_strategies(styles: object) -> Strategies:
    if isinstance(styles, str) or not isinstance(styles, Sequence) or len(styles) != 2:
        raise InputError(
            f"styles is {quoted(styles)}. Give one for each side, such as ('best', 'twenty')."
        )
    return as_strategy(styles[0]), as_strategy(styles[1])


def _players_of(side: Side, board: Board, label: str) -> list[Player]:
    """Return a side's one or two players. `label` is what a refusal calls the argument."""
    partners = list(side) if isinstance(side, list | tuple) else [side]
    if len(partners) not in (1, 2):
        raise InputError(f"A side has {len(partners)} players. Give one, or two for doubles.")
    return [as_player(player, board, label) for player in partners]
