"""Whole rounds and games as a player reads them."""

from crokistats.analysis.objectives import RoundObjective
from crokistats.analysis.statistics.intervals import Estimate, outwards, widest, with_hand_range
from crokistats.game.recorded_round import THEM
from crokistats.game.round_state import state_in_words
from crokistats.messages import current_terms
from crokistats.presentation import describe
from crokistats.strategy.evaluation import Evaluation
from crokistats.strategy.matchup import AfterPractice, Matchup
from crokistats.strategy.replay import Replay, Turn
from crokistats.strategy.strategies import Strategy
from crokistats.strategy.styles import Style
from crokistats.text import sentence
from crokistats.words.analysis.plays import ruling_words
from crokistats.words.numbers import difference_words, estimate_words, percent

SIDES = ("A", "B")
# With fewer games, the interval of the gain from practice is several times as wide as any gain.
_FEWEST_GAMES = 30

_STYLE_WORDS = {
    Style.BEST: "plays the shot that does most to win the round",
    Style.TWENTY: "always goes for the 20",
    Style.TAKEOUT: "always takes out, and goes for the 20 on an open board",
    Style.PEEL: "takes out and sends its own disc off too, and goes for the 20 on an open board",
    Style.HIDE: "takes out and hides, and hides on an open board too",
    Style.USUAL: "chooses as real players of that skill do",
}


def strategy_words(strategy: Strategy) -> str:
    """Return what completes a sentence that starts "Your side"."""
    return _STYLE_WORDS[strategy] if isinstance(strategy, Style) else f"plays by “{strategy}”"


@describe.register
def evaluation_words(found: Evaluation) -> str:
    """Return the state of a round, and my chances in it."""
    state = found.question.state
    is_their_shot = found.question.to_shoot == THEM
    state_words = sentence(state_in_words(state, is_theirs=is_their_shot))
    if state.is_over:
        mine, theirs = state.score[::-1] if is_their_shot else state.score
        return f"{state_words}. You {_result_verb(mine - theirs)} it {mine}–{theirs}."

    objective = RoundObjective(by_difference=found.question.setting.rules.by_difference)
    shown = objective.shown
    value = Estimate(shown(found.value), shown(found.low), shown(found.high), found.n)
    value = with_hand_range(value, shown(found.hand_low), shown(found.hand_high))
    worth = estimate_words(value, objective.scale, of="rounds played out")
    results = f"win {percent(found.win)}, tie {percent(found.tie)}, lose {percent(found.loss)}"
    if objective.by_difference:
        return f"{state_words}.\nThe round gives you {worth}: {results}."
    return f"{state_words}.\nWith a tie as half, your chance in the round is {worth}: {results}."


def _result_verb(lead: int) -> str:
    if lead == 0:
        return "tie"
    return "win" if lead > 0 else "lose"


@describe.register
def replay_words(replay: Replay) -> str:
    """Return a numbered line for each turn."""
    return "\n".join(f"{number:2}  {turn}" for number, turn in enumerate(replay.turns, start=1))


@describe.register
def turn_words(turn: Turn) -> str:
    """Return a turn in words, such as `A shoots. An open 20: +20 points. A 20, B 0.`"""
    partner, side = divmod(turn.seat, 2)
    shooter = f"{SIDES[side]}{partner + 1}" if turn.play.rules.doubles else SIDES[side]
    a_total, b_total = turn.totals
    return f"{shooter} shoots. {ruling_words(turn.play)} A {a_total}, B {b_total}."


@describe.register
def matchup_words(matchup: Matchup) -> str:
    """Return how each side plays, how my side's games end, and what practice would add."""
    mine, theirs = matchup.seating.styles
    their_style = "So does theirs" if mine == theirs else f"Theirs {strategy_words(theirs)}"
    lines = [
        f"Your side {strategy_words(mine)}. {their_style}.",
        "",
        f"You win: {estimate_words(matchup.shares.win, of='games')}",
        f"You tie: {estimate_words(matchup.shares.tie, of='games')}",
        f"You lose: {estimate_words(matchup.shares.loss, of='games')}",
        _points_line(matchup.points, matchup.their_points),
    ]
    if matchup.practised:
        lines += ["", *_practice_lines(matchup.practised, matchup.seating.setting.rules.doubles)]
    return "\n".join(lines)


def _points_line(mine: Estimate, theirs: Estimate) -> str:
    """Return a line on the two sides' mean points a game."""
    sampling = _span_words(mine.low, mine.high)
    over_hands = _span_words(*widest(mine))
    if over_hands == sampling:
        doubt = f"95% interval of yours {sampling}"
    else:
        doubt = f"yours are {over_hands} for such players"
    return f"You score {mine.rate:.1f} points a game to their {theirs.rate:.1f} ({doubt})."


def _span_words(low: float, high: float) -> str:
    """Return a range of points that needs no signs, such as `3.1 to 4.6`."""
    least, most = outwards(low, high, 1)
    return f"{least:z.1f} to {most:z.1f}"


def _practice_lines(practised: AfterPractice, doubles: bool) -> list[str]:
    """Return lines on the share of games won after practice, and on how much more that is."""
    gain = practised.gain
    remedy = f"raise {current_terms().argument('games')}"
    if gain.n < _FEWEST_GAMES:
        subject = "what five more points of open-20 rate would buy"
        return [f"These are too few games to tell {subject}: {remedy} to {_FEWEST_GAMES} or more."]
    condition = "With five more points of open-20 rate, and every other shot that much steadier too"
    if doubles:
        condition += ", but the same partner"
    comparison = f"In games won out of 100, that is {difference_words(gain.rate, *widest(gain))}."
    if gain.low <= 0:
        comparison += f" Too few games to tell: {remedy}."
    return [f"{condition},", f"you win: {estimate_words(practised.win, of='games')}", comparison]
