"""crokistats match"""

from pathlib import Path
from typing import Annotated, Any

import typer

import crokistats as cs
from crokistats.cli import inputs, options, outputs
from crokistats.errors import one_of
from crokistats.strategy.styles import STYLES
from crokistats.text import sentence

_STYLE_HELP = f"{', '.join(STYLES)}."


def match(
    player: options.PlayerText = None,
    name: options.Name = None,
    opponent: options.OpponentText = None,
    opponent_name: options.OpponentName = None,
    games: Annotated[
        int, typer.Option(metavar="N", min=1, max=250_000, help="Four times as many halve the intervals.")
    ] = 500,
    style: Annotated[str, typer.Option(metavar="HABIT", help=f"How you choose shots: {_STYLE_HELP}")] = "best",
    opponent_style: Annotated[str, typer.Option(metavar="HABIT", help="How they do.")] = "best",
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="The first round, shot by shot (.png, .svg, .pdf), or every game (.csv).",
            readable=False,
        ),
    ] = None,
    rules: options.RulesName = "tournament",
    doubles: options.Doubles = False,
    board: options.BoardFile = None,
    seed: options.Seed = 0,
    as_json: options.Json = False,
) -> None:
    """Say how often you beat this player, and what five more points of open-20 rate would buy you."""
    from crokistats.analysis.objectives import as_goal
    from crokistats.strategy.games import gain, practised, results
    from crokistats.words.numbers import difference_words, estimate_words

    setting = inputs.read_setting(board, rules, doubles, seed)
    who, rival = inputs.read_who(player, name), inputs.read_who(opponent, opponent_name, "--opponent")
    styles = one_of("style", style, STYLES), one_of("style", opponent_style, STYLES)
    outputs.check_out(out, keep=[player, opponent])

    me, them = who.player(setting["board"]), rival.player(setting["board"])
    terms: dict[str, Any] = {"styles": styles, "allow_for_bias": False, **setting}  # the players as they are
    played = cs.play_games(me, them, games, **terms)
    shares = results(played)
    title = f"{sentence(who.words)} against {rival.words}{' in doubles' if doubles else ''}"
    theirs = "So does theirs" if styles[0] == styles[1] else f"Theirs {STYLES[styles[1]]}"
    lines = [f"{title}.", f"Your side {STYLES[styles[0]]}. {theirs}.", ""]
    lines += [
        f"You {verb}: {estimate_words(share, of='games')}"
        for verb, share in zip(("win", "tie", "lose"), shares.values(), strict=True)
    ]
    data: dict[str, Any] = {
        "games": games,
        **{result: share._asdict() for result, share in shares.items()},
        "practised": None,
    }

    if steadier := practised(me, setting["board"]):
        better = cs.play_games(steadier, them, games, **terms)
        wins, more = results(better)["win"], gain(played, better)
        data["practised"] = {"win": wins._asdict(), "gain": more._asdict()}
        lines += [
            "\nWith five more points of open-20 rate, and every other shot that much steadier too,",
            f"you win: {estimate_words(wins, of='games')}",
            f"In games won out of 100, that is {difference_words(more.rate, more.low, more.high, as_goal('valid'))}."
            + (" Too few games to tell: raise --games." if more.low <= 0 else ""),
        ]
    outputs.write_out(out, played, lambda: cs.replay(me, them, game=0, **terms).plot(), f"{title}. You are A.")
    outputs.report(as_json, data, lines, out)
