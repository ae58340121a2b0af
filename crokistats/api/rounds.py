"""The public functions about whole rounds and games."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from crokistats.api.seating import Side, StrategyLike, as_seating
from crokistats.engine.scene import Scene
from crokistats.errors import InputError, instance, one_of, pair, whole_number
from crokistats.game.board import DEFAULT_BOARD, BoardLike
from crokistats.game.position import Position
from crokistats.game.recorded_round import ME, THEM
from crokistats.game.round_state import (
    DEFAULT_RULES,
    RoundState,
    setting_of,
    state_in,
    their_state_in,
)
from crokistats.game.rules import Rules
from crokistats.game.setting import Setting
from crokistats.game.shot import Shot, as_shot
from crokistats.players.rates import DEFAULT_LEVEL
from crokistats.presentation import frame
from crokistats.strategy.evaluation import Evaluation, evaluate_round, evaluate_their_turn
from crokistats.strategy.games import play_seated_games
from crokistats.strategy.replay import Replay, replay_round
from crokistats.strategy.rounds import Rounds, play_on, round_columns, round_key
from crokistats.strategy.seating import Seating
from crokistats.strategy.simulated_shots import shot_batches
from crokistats.strategy.styles import BOTH_BEST

if TYPE_CHECKING:
    import pandas as pd

MOST_ROUNDS = 1_000_000
MOST_GAMES = 250_000


def evaluate(
    position: RoundState | Position | str,
    player: Side,
    opponent: Side | None = None,
    twenties: tuple[int, int] = (0, 0),
    discs_left: tuple[int, int] | None = None,
    *,
    to_shoot: str | None = None,
    n: int | None = None,
    board: BoardLike = DEFAULT_BOARD,
    rules: Rules | str = DEFAULT_RULES,
    seed: int = 0,
) -> Evaluation:
    """Return my chances in a round, from where it stands.

    Both sides are taken to play on in the `best` style, and to keep any bias in aim or speed.

    Args:
        position: The discs on the board: a Position, or text such as "opp 15 @ 2:00". A RoundState
            gives the 20s and the discs left too, and its board and rules unless others are given
            here.
        player: My side: a Player, a Fit, a level such as "expert", a rate such as "64%" or 0.64,
            or the path of a profile, sheet or match file. A list of two makes it doubles, with the
            one who shoots next first.
        opponent: The other side, in any of the forms of `player`. By default, "competitive".
        twenties: The 20s so far, `(mine, theirs)`.
        discs_left: The discs still to be shot, `(mine, theirs)`, with the one in my hand. By
            default, the most that the rules and the position allow.
        to_shoot: Whose shot it is: "me" or "them". By default it is mine, unless they have more
            discs left. A RoundState is always as its shooter sees it, as `after` gives it.
        n: The number of rounds to play to their end. By default about a hundred are played, for
            five shots each.
        board: A Board, "tournament", "slow" or the path of a saved board.
        rules: A Rules, "tournament", "classic" or a race such as "race-to-9".
        seed: The seed of the random draws. The same seed gives the same result.

    Example:
        With the last shot, an open board and level 20s, any valid shot wins.

        >>> cs.evaluate("open", "expert", twenties=(2, 2), discs_left=(1, 0)).win > 0.8
        True
    """
    if opponent is None:
        opponent = DEFAULT_LEVEL
    seating = as_seating(player, opponent, BOTH_BEST, setting_of(position, board, rules, seed))
    count = None if n is None else as_round_count(n)
    if _is_their_shot(to_shoot, discs_left):
        state = their_state_in(position, twenties, discs_left, seating.setting)
        return evaluate_their_turn(seating, state, count)
    return evaluate_round(seating, state_in(position, twenties, discs_left, seating.setting), count)


def _is_their_shot(to_shoot: object, discs_left: tuple[int, int] | None) -> bool:
    if to_shoot is not None:
        return one_of("to_shoot", to_shoot, (ME, THEM)) == THEM
    mine, theirs = pair("discs_left", (0, 0) if discs_left is None else discs_left)
    return theirs == mine + 1


def play_rounds(
    first: Side,
    hammer: Side,
    n: int = 1000,
    start: RoundState | None = None,
    shot: Shot | None = None,
    *,
    styles: Sequence[StrategyLike] = ("best", "best"),
    allow_for_bias: bool = False,
    board: BoardLike = DEFAULT_BOARD,
    rules: Rules | str = DEFAULT_RULES,
    seed: int = 0,
) -> "pd.DataFrame":
    """Return a row for each of `n` simulated rounds between two sides.

    `replay` shows any row shot by shot.

    Args:
        first, hammer: The side that starts, and the side that has the last shot. Each is a Player,
            a Fit, a level such as "expert", a rate such as "64%" or 0.64, or the path of a profile,
            sheet or match file. A list of two, in the order in which they shoot, makes it doubles.
        n: The number of rounds.
        start: A RoundState to play on from. `first` is then to shoot, whoever has the last shot.
            Its board and rules hold, unless others are given here.
        shot: The Shot that `first` intends first, in place of their own choice.
        styles: How each side chooses its shots, as a pair. Each is "best", "usual", "twenty",
            "takeout", "peel" or "hide", or a function from the shooter's RoundState to one of
            those, a goal or a Shot.
        allow_for_bias: Whether a player with a bias in aim or speed corrects for it. By default
            they keep it, as in their records.
        board: A Board, "tournament", "slow" or the path of a saved board.
        rules: A Rules, "tournament", "classic" or a race such as "race-to-9".
        seed: The seed of the random draws. The same seed gives the same result.

    Returns:
        A table indexed by `round`. It has each side's score (`first_total`, `hammer_total`), its
        20s (`first_twenties`, `hammer_twenties`) and the points that the rules award it
        (`first_points`, `hammer_points`).

    Example:
        >>> rounds = cs.play_rounds("champion", "novice", n=20)
        >>> print(len(rounds), rounds["first_points"].mean() > rounds["hammer_points"].mean())
        20 True
    """
    setting = _setting_of(start, board, rules, seed)
    seating = as_seating(first, hammer, styles, setting, allow_for_bias)
    state, shot = _as_start(start, shot, seating.setting)
    keys = [round_key(seating.setting, number) for number in range(as_round_count(n))]
    rounds, _ = play_on(seating, state, shot, keys)
    return rounds_table(rounds, seating.setting.rules)


def play_shots(
    first: Side,
    hammer: Side,
    n: int = 1000,
    start: RoundState | None = None,
    shot: Shot | None = None,
    *,
    styles: Sequence[StrategyLike] = ("best", "best"),
    allow_for_bias: bool = False,
    board: BoardLike = DEFAULT_BOARD,
    rules: Rules | str = DEFAULT_RULES,
    seed: int = 0,
) -> "pd.DataFrame":
    """Return a row for each shot of the rounds that `play_rounds` plays with the same arguments.

    `shot_table` gives the same columns for recorded rounds, and `review` and `fit` take either.

    Args:
        first, hammer, n, start, shot, styles, allow_for_bias, board, rules, seed: As in
            `play_rounds`. In the column `by`, `first` is "me".

    Returns:
        The table of shots. Each row has the situation before the shot, its plan, what was played,
        its tags, and the shooter's chance of the round `before` and `after` it.

    Example:
        >>> shots = cs.play_shots("expert", "novice", n=10)
        >>> made = shots.groupby("by", observed=True)["twenty"].mean()
        >>> print(len(shots), made["me"] > made["them"])
        160 True
    """
    setting = _setting_of(start, board, rules, seed)
    seating = as_seating(first, hammer, styles, setting, allow_for_bias)
    state, shot = _as_start(start, shot, seating.setting)
    if state.is_over:
        raise InputError("The round is over, so it has no shots. Start from one with discs left.")
    return shots_table(seating, state, shot, range(as_round_count(n)))


def shots_table(
    seating: Seating, state: RoundState, shot: Shot | None, numbers: Sequence[int]
) -> "pd.DataFrame":
    """Return the table of `play_shots` for the rounds with these numbers."""
    import pandas as pd

    batches = shot_batches(seating, state, shot, numbers)
    tables = [frame(rows.columns(seating.setting)) for rows in batches]
    return pd.concat(tables, ignore_index=True)


def as_round_count(n: object, least: int = 1) -> int:
    """Return a caller's `n`, or raise InputError unless so many rounds can be played."""
    return whole_number("n, the number of rounds,", n, least, MOST_ROUNDS)


def _setting_of(start: object, board: BoardLike, rules: Rules | str, seed: int) -> Setting:
    if start is not None:
        remedy = "Give one such as cs.RoundState('opp 15 @ 2:00', (1, 1), (4, 3))."
        instance("start", start, RoundState, remedy)
    return setting_of(start, board, rules, seed)


def _as_start(
    start: RoundState | None, shot: Shot | None, setting: Setting
) -> tuple[RoundState, Shot | None]:
    """Return the state from which rounds are played, and any shot that is to be played first."""
    state = state_in(start or "open", (0, 0), None, setting)
    if shot is not None:
        shot = as_shot(shot)
        # This refuses a place that a disc blocks.
        Scene(state.position, setting, hides=False).playable(shot.place)
    return state, shot


def rounds_table(rounds: Rounds, rules: Rules) -> "pd.DataFrame":
    """Return the table of `play_rounds` for the records of played rounds."""
    # The copy lets go of the records, which are far larger than the table.
    return frame(round_columns(rounds, rules)).copy().rename_axis("round")


def play_games(
    a: Side,
    b: Side,
    n: int = 250,
    *,
    styles: Sequence[StrategyLike] = ("best", "best"),
    allow_for_bias: bool = False,
    board: BoardLike = DEFAULT_BOARD,
    rules: Rules | str = "tournament",
    seed: int = 0,
) -> "pd.DataFrame":
    """Return a row for each of `n` simulated games between two sides.

    The seat that starts a game is drawn by lot. `replay` shows any round of them shot by shot.

    Args:
        a, b: The two sides. Each is a Player, a Fit, a level such as "expert", a rate such as "64%"
            or 0.64, or the path of a profile, sheet or match file. A list of two, in the order in
            which they shoot, makes it doubles.
        n: The number of games.
        styles: How each side chooses its shots, as a pair. Each is "best", "usual", "twenty",
            "takeout", "peel" or "hide", or a function from the shooter's RoundState to one of
            those, a goal or a Shot.
        allow_for_bias: Whether a player with a bias in aim or speed corrects for it. By default
            they keep it, as in their records.
        board: A Board, "tournament", "slow" or the path of a saved board.
        rules: A Rules, "tournament", "classic" or a race such as "race-to-9".
        seed: The seed of the random draws. The same seed gives the same result.

    Returns:
        A table indexed by `game`, with the `a_points` and `b_points` awarded, the number of
        `rounds`, and `a_twenties` and `b_twenties`.

    Example:
        >>> games = cs.play_games("champion", "novice", n=4)
        >>> (games["a_points"] + games["b_points"]).tolist()  # four rounds of 2 points
        [8, 8, 8, 8]
        >>> print(games["a_points"].sum() > games["b_points"].sum())
        True
    """
    seating = as_seating(a, b, styles, Setting.of(board, rules, seed), allow_for_bias)
    n = whole_number("n, the number of games,", n, 1, MOST_GAMES)
    return frame(play_seated_games(seating, n), index="game")


def replay(
    a: Side,
    b: Side,
    number: int = 0,
    *,
    game: int | None = None,
    styles: Sequence[StrategyLike] = ("best", "best"),
    allow_for_bias: bool = False,
    board: BoardLike = DEFAULT_BOARD,
    rules: Rules | str = "tournament",
    seed: int = 0,
) -> Replay:
    """Return one round of `play_rounds` or `play_games`, shot by shot.

    Give the same sides and keywords as that function had.

    Args:
        a, b: The two sides. Each is a Player, a Fit, a level such as "expert", a rate such as "64%"
            or 0.64, or the path of a profile, sheet or match file. A list of two, in the order in
            which they shoot, makes it doubles.
        number: The row of `play_rounds(a, b)` or, with `game`, the round of that game. Both count
            from 0.
        game: The row of `play_games(a, b)`, counted from 0.
        styles: How each side chooses its shots, as a pair. Each is "best", "usual", "twenty",
            "takeout", "peel" or "hide", or a function from the shooter's RoundState to one of
            those, a goal or a Shot.
        allow_for_bias: Whether a player with a bias in aim or speed corrects for it. By default
            they keep it, as in their records.
        board: A Board, "tournament", "slow" or the path of a saved board.
        rules: A Rules, "tournament", "classic" or a race such as "race-to-9".
        seed: The seed of the random draws. The same seed gives the same result.

    Example:
        >>> row = cs.play_rounds("expert", "novice", n=3).loc[2]
        >>> last = cs.replay("expert", "novice", 2).turns[-1]
        >>> last.totals == (row["first_total"], row["hammer_total"])
        True
    """
    seating = as_seating(a, b, styles, Setting.of(board, rules, seed), allow_for_bias)
    number = whole_number("number", number, 0, MOST_ROUNDS)
    if game is not None:
        game = whole_number("game", game, 0, MOST_GAMES)
    return replay_round(seating, number, game)
