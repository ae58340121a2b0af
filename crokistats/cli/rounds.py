"""The commands about whole rounds and games: advise and match."""

from typing import Annotated, Any

import typer

import crokistats as cs
from crokistats.cli import options
from crokistats.cli.outputs import PICTURES, TABLE, Output, heading
from crokistats.errors import one_of
from crokistats.game.round_state import state_to_shoot_in
from crokistats.strategy.styles import STYLES
from crokistats.text import sentence
from crokistats.words.players import who_words

_DISCS_LEFT = "With the one in your hand: 4-3 if you have the hammer, and 4-4 if not.  [default: the most possible]"
_MATCH_OUT = options.output_group(
    "The first round, shot by shot (.png, .svg, .pdf), or every game (.csv).", *PICTURES, TABLE
)


def advise(
    setting: options.SettingOptions,
    position: options.PositionArgument,
    who: options.PlayerOptions,
    rival: options.OpponentOptions,
    output: options.PictureOptions,
    twenties: Annotated[str, typer.Option(metavar="YOURS-THEIRS", help="The 20s so far, as in 1-2.")] = "0-0",
    discs_left: Annotated[str | None, typer.Option(metavar="YOURS-THEIRS", help=_DISCS_LEFT)] = None,
) -> None:
    """Say which plan most often wins this round, for you against this opponent."""
    left = None if discs_left is None else options.read_pair("--discs-left", discs_left)
    state = state_to_shoot_in(position, options.read_pair("--twenties", twenties), left, setting)
    me, them = who.on(setting.board), rival.on(setting.board)
    advice = cs.advise(position, me, them, state.twenties, state.discs_left, **setting.keywords)
    title = heading(position, f"{who_words(who)} against {who_words(rival)}", setting)
    data = {"position": position, "twenties": state.twenties, "discs_left": state.discs_left}
    output.write(advice.table, advice.plot, title)
    output.show(data | {"table": advice.table, "places": advice.places}, [f"{title}.", str(advice)])


def match(
    setting: options.SettingOptions,
    who: options.PlayerOptions,
    rival: options.OpponentOptions,
    output: Annotated[Output, _MATCH_OUT],
    games: Annotated[
        int, typer.Option(metavar="N", min=1, max=250_000, help="Four times as many halve the intervals.")
    ] = 500,
    style: Annotated[str, typer.Option(metavar="HABIT", help=f"How you choose shots: {', '.join(STYLES)}.")] = "best",
    opponent_style: Annotated[str, typer.Option(metavar="HABIT", help="How they do.")] = "best",
) -> None:
    """Say how often you beat this player, and what five more points of open-20 rate would buy you."""
    from crokistats.strategy.games import gain_in_wins, game_results, improved_player
    from crokistats.words.advice import match_lines, practised_lines

    styles, doubles = (one_of("style", style, STYLES), one_of("style", opponent_style, STYLES)), setting.rules.doubles
    me, them = who.on(setting.board), rival.on(setting.board)
    terms: dict[str, Any] = {"styles": styles, "allow_for_bias": False, **setting.keywords}  # the players as they are
    played = cs.play_games(me, them, games, **terms)
    shares, title = (
        game_results(played),
        f"{sentence(who_words(who))} against {who_words(rival)}{' in doubles' * doubles}",
    )
    lines = [f"{title}.", *match_lines(styles, shares)]
    data: dict[str, Any] = {"games": games, **shares, "practised": None}
    if steadier := improved_player(me, setting.board):
        better = cs.play_games([steadier, me] if doubles else steadier, them, games, **terms)
        wins, gain = game_results(better)["win"], gain_in_wins(played, better)
        data["practised"] = {"win": wins, "gain": gain}
        lines += practised_lines(wins, gain, doubles)
    output.write(played, lambda: cs.replay(me, them, game=0, **terms).plot(), f"{title}. You are A.")
    output.show(data, lines)
