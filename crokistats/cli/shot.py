"""crokistats shot"""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import crokistats as cs
from crokistats.cli import inputs, options, outputs
from crokistats.game.shot import OPEN_TWENTY_HINT
from crokistats.game.tags import TAGS
from crokistats.text import sentence

if TYPE_CHECKING:
    import pandas as pd

    from crokistats.analysis.play import Play

_GIF = ".gif"
_WORTH_A_LINE = 0.005


def shot(
    place: Annotated[
        str,
        typer.Option(metavar="DEGREES", help="Right of the middle of the line; or left, middle or right."),
    ],
    aim: Annotated[str, typer.Option(metavar="DEGREES", help="Right of the straight line to the hole.")],
    speed: Annotated[str, typer.Option(metavar="M/S", help=OPEN_TWENTY_HINT)],
    position_text: options.PositionText = "open",
    goal: Annotated[
        str | None,
        typer.Option("--goal", metavar="GOAL", help="What counts as made.  [default: takeout, or else twenty]"),
    ] = None,
    player: options.PlayerText = None,
    name: options.Name = None,
    opponent: options.OpponentText = None,
    opponent_name: options.OpponentName = None,
    doubt: options.Doubt = False,
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="Pictures (.png, .svg, .pdf), an animation (.gif) or every attempt (.csv).",
            readable=False,
        ),
    ] = None,
    rules: options.RulesName = "tournament",
    doubles: options.Doubles = False,
    board: options.BoardFile = None,
    seed: options.Seed = 0,
    as_json: options.Json = False,
) -> None:
    """Play one shot exactly, and then as you would: what it does, how often, and how it misses.

    With --opponent, also what it leaves them.
    """
    from crokistats.analysis.objectives import as_goal
    from crokistats.words.numbers import estimate_words

    setting = inputs.read_setting(board, rules, doubles, seed)
    position = cs.Position.parse(position_text, setting["board"])
    meant = inputs.read_shot(place, aim, speed, setting["rules"])
    wanted = as_goal(goal or inputs.default_goal(position))
    who = inputs.read_who(player, name)
    rival = inputs.read_who(opponent, opponent_name, "--opponent") if opponent or opponent_name else None
    outputs.check_out(out, (*outputs.PICTURES, _GIF, outputs.TABLE), keep=[player, opponent])

    fitted = who.fit(setting["board"]) if doubt else None
    played = cs.play(position, meant, board=setting["board"], rules=setting["rules"])
    me = who.player(setting["board"])
    attempts = cs.simulate(position, meant, me, **setting)
    rates, points = cs.rates(attempts), as_goal("points").estimate(attempts["points"].to_numpy())
    misses = cs.breakdown(
        position, meant, me, inputs.default_goal(position) if wanted.is_points else wanted.text, **setting
    )
    title = outputs.heading(position, who.words, setting)
    exposures = _exposures(played, setting)

    words = meant.describe(position, board=setting["board"])
    lines = [f"{title}.\n\n{words}\n\nPlayed exactly: {played}"]
    lines += [f"The player at {seat} can see {share:.0%} of your disc." for seat, share in exposures.items()]
    lines += [
        "\nAs you would play it:",
        *_rate_lines(rates),
        f"  On average {estimate_words(points, as_goal('points'))}",
    ]
    lines += ["\nHow it goes wrong:", outputs.indented(misses)]
    data: dict[str, Any] = {
        "position": str(position), "player": asdict(me), "shot": asdict(meant), "words": words,
        "valid": played.valid, "tags": sorted(played.tags), "twenties": played.twenties, "rest": played.rest,
        "after": str(played.position), "exposure": exposures, "rates": outputs.records(rates),
        "points": points._asdict(), "misses": outputs.records(misses.table), "capped": int(attempts["capped"].sum()),
    }  # fmt: skip
    if fitted:
        from crokistats.cli.doubt import doubted

        more, data["doubt"] = doubted(fitted, position, [(wanted, meant)], setting)
        lines += more
    if rival:
        left = cs.leaves(position, meant, me, rival.player(setting["board"]), **setting)
        lines += [f"\nWhat it leaves the next shooter, {rival.words}:", outputs.indented(left)]
        data["leaves"] = outputs.records(left.table)

    if out and out.suffix.lower() == _GIF:
        played.animate(out)
    else:
        outputs.write_out(out, attempts, misses.plot, title)
    outputs.report(as_json, data, lines, out)


def _exposures(played: "Play", setting: inputs.Setting) -> dict[str, float]:
    """Of the shooter to each opponent, if it stays on the board."""
    if played.rest[0] not in played.position.mine:
        return {}
    board, rules = setting["board"], setting["rules"]
    return {seat: cs.exposure(played.position, seat, board=board, rules=rules)[0] for seat in rules.opposing_seats}


def _rate_lines(rates: "pd.DataFrame") -> list[str]:
    from crokistats.analysis.statistics.intervals import estimate_in
    from crokistats.words.numbers import estimate_words

    shown = rates[(rates["rate"] >= _WORTH_A_LINE) | (rates.index == "valid")]
    return [f"  {sentence(TAGS[tag])}: {estimate_words(estimate_in(shown, tag))}" for tag in shown.index]
