"""What a report is asked for, apart from the player: a caller's arguments, checked."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from crokistats.api.players import PlayerLike, PlayerSource, open_player, pick_player
from crokistats.api.seating import StrategyLike, as_strategy
from crokistats.errors import InputError, listed, quoted
from crokistats.game.board import Board
from crokistats.game.notation import positions as named_positions
from crokistats.game.position import Position, as_position
from crokistats.game.round_state import state_to_shoot_in
from crokistats.game.setting import Setting
from crokistats.players.player import Player
from crokistats.players.profile import Profile, load_profile
from crokistats.players.rates import Rates
from crokistats.storage import FilePath
from crokistats.strategy.strategies import Strategy
from crokistats.strategy.styles import Style
from crokistats.text import as_name, sentence
from crokistats.words.game.shots import position_words

Positions = Iterable[Position | str] | Mapping[str, Position | str]

MOST_POSITIONS = 12
_USUAL_POSITIONS = ("ricochet", "hanger", "near-takeout", "hogans-alley")
_TITLES = {"hogans-alley": "Hogan's Alley"}  # any other named position is titled by its name
# "What to play when" needs rounds in which both sides have 20s, and discs still to come.
_FEWEST_SIDE_DISCS = 6


class TitledPosition(NamedTuple):
    """The position of a card, with the card's title."""

    title: str
    position: Position


@dataclass(frozen=True, eq=False)
class ReportOptions:
    """All that a report is asked for, except the player.

    Attributes:
        opponent: Whom the gains are measured against. With None, it is the next level up.
        opponent_name: The opponent's name, if they are a person.
        positions: Those of the position cards.
        habit: How the player chooses their shots.
        since: An earlier profile to compare the player with.
        setting: The board, the rules and the seed.
        is_full: Whether every section is wanted, and not only the two pages to hand out.
        has_own_positions: Whether the caller chose the `positions`, and so wants their cards.
    """

    opponent: Player | None
    opponent_name: str
    positions: tuple[TitledPosition, ...]
    habit: Strategy
    since: Profile | None
    setting: Setting
    is_full: bool = False
    has_own_positions: bool = False


def as_options(
    setting: Setting,
    opponent: PlayerLike | PlayerSource | None = None,
    positions: Positions | None = None,
    habit: StrategyLike = Style.BEST,
    since: FilePath | None = None,
    full: bool = False,
) -> ReportOptions:
    """Return the options that a caller's arguments give, checked."""
    if setting.rules.side_discs < _FEWEST_SIDE_DISCS:
        raise InputError(
            f"A report needs rules with {_FEWEST_SIDE_DISCS} discs a side or more. "
            "Use tournament or classic."
        )
    if not isinstance(since, str | os.PathLike | None):
        raise InputError(f"since is {quoted(since)}. Give the path of a profile that fit saved.")
    cards = _titled(_USUAL_POSITIONS if positions is None else positions, setting)
    style = as_strategy(habit, "habit")
    earlier = None if since is None else load_profile(since)
    options = ReportOptions(None, "", cards, style, earlier, setting, full, positions is not None)
    if opponent is None:
        return options
    source = pick_player(open_player(opponent, "opponent"))
    # Rates are named by their level or their figures, and a profile is named by its file.
    is_persons_name = not isinstance(source.skill, Rates | Profile)
    name = as_name(source.name) if is_persons_name else ""
    return replace(options, opponent=source.on(setting.board), opponent_name=name)


def _titled(positions: Positions, setting: Setting) -> tuple[TitledPosition, ...]:
    """Return the positions of the cards. Those that are not keyed by a title are given one."""
    if isinstance(positions, str | Position):
        positions = [positions]
    items = listed("positions", positions, "positions", MOST_POSITIONS)
    if isinstance(positions, Mapping):
        return tuple(
            TitledPosition(as_name(str(title)), _playable(given, setting))
            for title, given in positions.items()
        )
    playable = [_playable(item, setting) for item in items]
    return tuple(TitledPosition(_title_of(each, setting.board), each) for each in playable)


def _playable(given: Position | str, setting: Setting) -> Position:
    """Return a caller's position, if a round can reach it with the player to shoot."""
    position = as_position(given, setting.board)
    try:
        state_to_shoot_in(position, (0, 0), None, setting)
    except InputError:
        raise InputError(
            f"No round reaches {quoted(str(position))} on your shot. Take some discs off."
        ) from None
    return position


def _title_of(position: Position, board: Board) -> str:
    """Return a position's name as a title or, if it has no name, its description."""
    names = {Position.parse(name): name for name in named_positions()}
    if name := names.get(position):
        return _TITLES.get(name) or sentence(name.replace("-", " "))
    return sentence(position_words(position, board))
