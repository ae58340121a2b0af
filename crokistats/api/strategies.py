"""Strategies, line-ups and hands side by side, in points a game."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, TypeVar

from crokistats.api.rounds import as_round_count
from crokistats.api.seating import Side, StrategyLike, as_seating, as_strategy
from crokistats.errors import InputError, quoted
from crokistats.game.board import DEFAULT_BOARD, BoardLike
from crokistats.game.rules import Rules
from crokistats.game.setting import Setting
from crokistats.players.rates import DEFAULT_LEVEL
from crokistats.presentation import frame
from crokistats.strategy.paired_rounds import FEWEST_ROUNDS, compare_seatings
from crokistats.strategy.seating import Seating
from crokistats.words.numbers import unit_words

if TYPE_CHECKING:
    import pandas as pd

Option = TypeVar("Option")


def compare_strategies(
    strategies: Mapping[str, StrategyLike] | Sequence[StrategyLike],
    player: Side,
    opponent: Side = DEFAULT_LEVEL,
    n: int = 1000,
    *,
    against: StrategyLike = "best",
    hammer: bool | None = None,
    baseline: str | None = None,
    allow_for_bias: bool = False,
    board: BoardLike = DEFAULT_BOARD,
    rules: Rules | str = "tournament",
    seed: int = 0,
) -> "pd.DataFrame":
    """Return what each strategy scores a game, best first, and which are surely worse.

    All play on the same draws, and the luck of each shot is taken off the results.

    Args:
        strategies: A dict from names to strategies, or a list. Each is a style's name, or a
            function from the shooter's RoundState to a style's name, a goal or a Shot.
        player, opponent: The two sides, as in `play_rounds`.
        n: The number of rounds that each strategy plays.
        against: The opponent's strategy.
        hammer: Whether my side has the hammer in every round, or in none. By default, in half.
        baseline: The name of a row to put first and take the differences from, in place of the
            best. Its verdict is "baseline", and another's may be "better".
        allow_for_bias, board, rules, seed: As in `play_rounds`.

    Returns:
        A table indexed by `strategy`. It has `points` a game, with `low`, `high`, `n`, `hand_low`
        and `hand_high`. The `difference` from the best, with `difference_low` and
        `difference_high`, is for the typical hands. The `verdict` is "best", "worse" or "too close
        to call". Under the classic rules the points are my lead. Where a game has no fixed length,
        they are those of one round.

    Example:
        >>> found = cs.compare_strategies(["twenty", "best"], "60%", "60%", n=40)
        >>> found["verdict"].to_dict()
        {'best': 'best', 'twenty': 'worse'}
    """
    if isinstance(strategies, list | tuple):
        names = [str(as_strategy(strategy, "strategy")) for strategy in strategies]
        if len(set(names)) < len(names):
            raise InputError(
                "Two strategies have the same name. Give a dict, with a name for each."
            )
        strategies = dict(zip(names, strategies, strict=True))
    setting = Setting.of(board, rules, seed)
    seatings = {
        name: as_seating(player, opponent, (strategy, against), setting, allow_for_bias)
        for name, strategy in _named("strategies", strategies, "{'peel': 'peel'}").items()
    }
    return _table(seatings, n, hammer, baseline, "strategy")


def compare_sides(
    sides: Mapping[str, Side],
    opponent: Side = DEFAULT_LEVEL,
    n: int = 1000,
    *,
    styles: Sequence[StrategyLike] = ("best", "best"),
    hammer: bool | None = None,
    baseline: str | None = None,
    allow_for_bias: bool = False,
    board: BoardLike = DEFAULT_BOARD,
    rules: Rules | str = "tournament",
    seed: int = 0,
) -> "pd.DataFrame":
    """Return what each player or line-up scores a game, paired as in `compare_strategies`.

    Args:
        sides: A dict from names to sides. Each is a player, or a list of two, who shoot in that
            order in every round.
        opponent, styles, allow_for_bias, board, rules, seed: As in `play_rounds`.
        n, hammer, baseline: As in `compare_strategies`.

    Returns:
        The table of `compare_strategies`, indexed by `side`.

    Example:
        >>> cs.compare_sides({"now": "40%", "some day": "70%"}, "55%", n=40).index.tolist()
        ['some day', 'now']
    """
    setting = Setting.of(board, rules, seed)
    seatings = {
        name: as_seating(side, opponent, styles, setting, allow_for_bias)
        for name, side in _named("sides", sides, "{'now': '40%', 'some day': '70%'}").items()
    }
    if len({seating.setting for seating in seatings.values()}) > 1:
        raise InputError("Some sides play singles and some doubles. Give each as many players.")
    return _table(seatings, n, hammer, baseline, "side")


def _named(
    label: str, options: Mapping[str, Option] | Sequence[Option], example: str
) -> Mapping[str, Option]:
    if not isinstance(options, Mapping) or not options:
        raise InputError(
            f"{label} is {quoted(options)}. Give a dict with a name for each, such as {example}."
        )
    return options


def _table(
    seatings: Mapping[str, Seating], n: int, hammer: object, baseline: str | None, index: str
) -> "pd.DataFrame":
    if hammer not in (None, True, False):
        raise InputError(f"hammer is {quoted(hammer)}. Give True, False or None.")
    if baseline is not None and baseline not in list(seatings):
        raise InputError(f"baseline is {quoted(baseline)}. Give one of {quoted(list(seatings))}.")
    count = as_round_count(n, FEWEST_ROUNDS)
    rows = compare_seatings(seatings, count, None if hammer is None else bool(hammer), baseline)
    table = frame(rows, index="label").rename_axis(index)
    table.attrs = {"unit": unit_words(next(iter(seatings.values())).setting.rules)}
    return table
