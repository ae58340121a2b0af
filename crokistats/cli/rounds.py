"""The commands about whole rounds and games: advise, evaluate, review and match.

The imports inside functions keep the engine out of the command line's help.
"""

from dataclasses import replace
from typing import Annotated, NamedTuple

import typer

import crokistats as cs
from crokistats.api.players import PlayerSource, open_player, pick_player, source_words
from crokistats.cli import options
from crokistats.cli.outputs import PICTURES, TABLE, Output, heading
from crokistats.errors import InputError, one_of
from crokistats.game.round_state import RoundState, state_to_shoot_in
from crokistats.game.setting import Setting
from crokistats.players.player import Player
from crokistats.presentation import describe, frame
from crokistats.reporting import note
from crokistats.strategy.styles import Style
from crokistats.text import sentence

_EARLY_AND_LEVEL = (
    "This takes it to be as early in the round as it can be, with no 20s yet. "
    "If not, add the 20s and the discs left, yours first, as in --twenties 1-2 --discs-left 3-2."
)

_DISCS_LEFT_HELP = (
    "With the one in your hand: 4-3 if you have the hammer, and 4-4 if not.  "
    "[default: the most possible]"
)
_GAME_HELP = (
    "The points in the game before this round, as in 4-2. "
    "Plans are then ranked by the chance to win the game."
)
_SHOT_HELP = "A shot of your own to set beside the plans: place, aim and speed. Repeat it for more."
_GOAL_HELP = (
    "A goal of your own, such as 'takeout and in_15', whose best shot is set beside the plans. "
    "Repeat it for more."
)
_TO_SHOOT_HELP = "Whose shot it is: me or them.  [default: me, unless they have more discs left]"
_ROUNDS_HELP = "How many rounds to play to their end, for a surer answer than the quick one."
_PARTNER_HELP = (
    "a level, an open-20 rate, a profile, or a file of one player. It makes the game doubles."
)
_RECORD_HELP = (
    "A sheet with a row for each shot: by, my_twenties, their_twenties, position "
    "and, if it is known, plan. Or a film."
)
_ROUND_HELP = "Review only the round of this number. Repeat it for more."
_THOROUGH_HELP = (
    "Whether to search each turn as advise does.  [default: thorough for up to six rounds]"
)
_PAPER_HELP = "Of the page that --out writes: a4 or letter.  [default: a4]"
_GAMES_HELP = "Four times as many halve the intervals."
_STYLE_HELP = f"How you choose shots: {', '.join(Style)}."

_Twenties = Annotated[str, typer.Option(metavar="YOURS-THEIRS", help="The 20s so far, as in 1-2.")]
_DiscsLeft = Annotated[str | None, typer.Option(metavar="YOURS-THEIRS", help=_DISCS_LEFT_HELP)]
_Game = Annotated[str | None, typer.Option(metavar="YOURS-THEIRS", help=_GAME_HELP)]
_Shots = Annotated[list[str] | None, typer.Option("--shot", metavar="P,A,S", help=_SHOT_HELP)]
_Goals = Annotated[list[str] | None, typer.Option("--goal", metavar="GOAL", help=_GOAL_HELP)]
Partner = Annotated[str | None, typer.Option(metavar="WHO", help=f"Your partner: {_PARTNER_HELP}")]
OpponentPartner = Annotated[
    str | None, typer.Option(metavar="WHO", help=f"Their partner: {_PARTNER_HELP}")
]
_RoundNumbers = Annotated[list[int] | None, typer.Option("--round", metavar="N", help=_ROUND_HELP)]
_Thorough = Annotated[bool | None, typer.Option("--thorough/--quick", help=_THOROUGH_HELP)]
_REVIEW_OUT = options.output_group(
    "A page (.html, .pdf), the graph (.png, .svg) or every shot (.csv).", ".html", *PICTURES, TABLE
)
_MATCH_OUT = options.output_group(
    "The first round, shot by shot (.png, .svg, .pdf), or every game (.csv).", *PICTURES, TABLE
)


class _Sides(NamedTuple):
    """The two sides that a command's options give.

    Attributes:
        mine, theirs: One player, or two in the order in which they shoot.
        setting: The command's setting, made doubles if either side has a partner.
        words: Who plays whom, for a title.
    """

    mine: list[Player]
    theirs: list[Player]
    setting: Setting
    words: str


def read_sides(
    setting: Setting,
    player: PlayerSource,
    opponent: PlayerSource,
    partner: str | None,
    opponent_partner: str | None,
) -> _Sides:
    mine = [player]
    theirs = [opponent]
    if partner:
        mine.append(pick_player(open_player(partner, "partner")))
    if opponent_partner:
        theirs.append(pick_player(open_player(opponent_partner, "opponent_partner")))
    if partner or opponent_partner:
        setting = replace(setting, rules=replace(setting.rules, doubles=True))
    return _Sides(
        [source.on(setting.board) for source in mine],
        [source.on(setting.board) for source in theirs],
        setting,
        f"{_side_words(mine)} against {_side_words(theirs)}",
    )


def _side_words(side: list[PlayerSource]) -> str:
    return " with ".join(map(source_words, side))


def _read_any_pair(option: str, text: str | None) -> tuple[int, int] | None:
    return None if text is None else options.read_pair(option, text)


def _state_entries(state: RoundState) -> dict[str, object]:
    """Return the parts of a state, which a command's JSON has beside those of its result."""
    return {"position": state.position, "twenties": state.twenties, "discs_left": state.discs_left}


def advise(
    setting: options.SettingOptions,
    position: options.PositionArgument,
    me: options.PlayerOptions,
    them: options.OpponentOptions,
    places: options.PlaceOptions,
    output: options.PictureOptions,
    twenties: _Twenties = "0-0",
    discs_left: _DiscsLeft = None,
    game: _Game = None,
    shots: _Shots = None,
    goals: _Goals = None,
    partner: Partner = None,
    opponent_partner: OpponentPartner = None,
    full: options.Full = False,
) -> None:
    """Say which plan most often wins this round, for you against this opponent.

    --from limits the places that you can shoot from.
    """
    sides = read_sides(setting, me, them, partner, opponent_partner)
    left = _read_any_pair("--discs-left", discs_left)
    made = options.read_pair("--twenties", twenties)
    state = state_to_shoot_in(position, made, left, sides.setting)
    advice = cs.advise(
        state,
        sides.mine,
        sides.theirs,
        shots=[options.read_whole_shot(text, setting) for text in shots or ()],
        goals=goals or (),
        places=places or None,
        game=_read_any_pair("--game", game),
        **sides.setting.keywords,
    )
    title = heading(position, sides.words, sides.setting)
    if full:
        lines = [f"{title}.", advice.describe(full=True)]
    else:
        lines = [f"{sentence(me.name)} against {them.name}. {advice}"]
    if position.discs and left is None and made == (0, 0):
        note(_EARLY_AND_LEVEL)
    output.write(advice.table, lambda: advice.plot(full=full), title)
    output.show(_state_entries(state) | advice.to_dict(), lines)


def evaluate(
    setting: options.SettingOptions,
    position: options.PositionArgument,
    me: options.PlayerOptions,
    them: options.OpponentOptions,
    output: options.TableOptions,
    twenties: _Twenties = "0-0",
    discs_left: _DiscsLeft = None,
    to_shoot: Annotated[str | None, typer.Option(metavar="WHO", help=_TO_SHOOT_HELP)] = None,
    rounds: Annotated[int | None, typer.Option(metavar="N", min=1, help=_ROUNDS_HELP)] = None,
    partner: Partner = None,
    opponent_partner: OpponentPartner = None,
) -> None:
    """Say what your chances are in a round, by playing it on from here."""
    sides = read_sides(setting, me, them, partner, opponent_partner)
    left = _read_any_pair("--discs-left", discs_left)
    made = options.read_pair("--twenties", twenties)
    keywords = sides.setting.keywords
    found = cs.evaluate(
        position, sides.mine, sides.theirs, made, left, to_shoot=to_shoot, n=rounds, **keywords
    )
    title = heading(position, sides.words, sides.setting)
    output.write(found.table)
    output.show(_state_entries(found.question.state) | found.to_dict(), [f"{title}.", str(found)])


def review(
    setting: options.SettingOptions,
    files: Annotated[list[str], typer.Argument(metavar="RECORD...", help=_RECORD_HELP)],
    me: options.PlayerOptions,
    them: options.OpponentOptions,
    output: Annotated[Output, _REVIEW_OUT],
    rounds: _RoundNumbers = None,
    thorough: _Thorough = None,
    partner: Partner = None,
    opponent_partner: OpponentPartner = None,
    paper: Annotated[str | None, typer.Option(metavar="SIZE", help=_PAPER_HELP)] = None,
    mine: options.Mine = None,
    slowed: options.Slowed = 1,
) -> None:
    """Go over a round shot by shot: where it was won or lost, and whether by choice or stroke."""
    from crokistats.coaching.forms import PAPERS, SUFFIXES

    sides = read_sides(setting, me, them, partner, opponent_partner)
    size = one_of("paper", paper or "a4", PAPERS)
    if paper and output.suffix not in SUFFIXES:
        raise InputError("--paper is for a page. Add one, as in --out review.pdf, or leave it out.")
    found = cs.review(
        options.slowed_film(files, slowed),
        sides.mine,
        sides.theirs,
        mine=mine,
        rounds=rounds or None,
        thorough=thorough,
        **sides.setting.keywords,
    )
    if output.path and output.suffix in SUFFIXES:
        found.save(output.path, paper=size)
    else:
        output.write(found.table, found.plot)
    output.show(found.to_dict(), [f"{sentence(sides.words)}.\n", str(found)], found.notes)


def match(
    setting: options.SettingOptions,
    me: options.PlayerOptions,
    them: options.OpponentOptions,
    output: Annotated[Output, _MATCH_OUT],
    games: Annotated[int, typer.Option(metavar="N", min=1, max=250_000, help=_GAMES_HELP)] = 500,
    style: Annotated[str, typer.Option(metavar="HABIT", help=_STYLE_HELP)] = "usual",
    opponent_style: Annotated[str, typer.Option(metavar="HABIT", help="How they do.")] = "usual",
    partner: Partner = None,
    opponent_partner: OpponentPartner = None,
) -> None:
    """Say how often you beat this player, and what five more points of open-20 rate would buy."""
    from crokistats.api.seating import as_style
    from crokistats.strategy.matchup import play_matchup
    from crokistats.strategy.replay import replay_round
    from crokistats.strategy.seating import Seating

    styles = (as_style(style), as_style(opponent_style))
    sides = read_sides(setting, me, them, partner, opponent_partner)
    seating = Seating.between(sides.mine, sides.theirs, sides.setting, styles)
    matchup = play_matchup(seating, games)

    title = sentence(sides.words)
    if sides.setting.rules.doubles:
        title += " in doubles"
    output.write(
        frame(matchup.games, index="game"),
        lambda: replay_round(seating, number=0, game=0).plot(),
        f"{title}. You are A.",
    )
    data = {
        "games": games,
        **matchup.shares._asdict(),
        "points": matchup.points,
        "practised": matchup.practised,
    }
    output.show(data, [f"{title}.", describe(matchup)])
