"""Playing rounds out, shot by shot, in compiled code."""

from collections.abc import Callable
from typing import Annotated, Any, NamedTuple

import numpy as np

from crokistats.engine.draws import branch, fill_errors
from crokistats.engine.jit.compiling import compile_engine, compiled, entry_point, inlined
from crokistats.engine.jit.masks import has_bit
from crokistats.engine.kernel import SPEED, attempt
from crokistats.engine.layout import (
    SETUP,
    SHOOTER,
    WORLD,
    Flags,
    Floats,
    Hand,
    Ints,
    Setup,
    World,
    blank,
    compiled_type,
    dtype_of,
)
from crokistats.engine.referee.ruling import points_at
from crokistats.engine.setups import setup_for
from crokistats.engine.threads import run_jobs
from crokistats.engine.value.features import FEATURES, SKILLS_SHAPE
from crokistats.engine.value.network import (
    CONTEXT,
    NETWORK,
    OUTCOME_FIELDS,
    EvaluationContext,
    Network,
    assess,
    begin_turn,
    evaluate,
)
from crokistats.engine.value.weights import network_for
from crokistats.game import primitives
from crokistats.game.primitives import MAX_DISCS, TWENTY_POINTS
from crokistats.game.setting import Setting
from crokistats.reporting import reporter
from crokistats.strategy.self_play.counterfactuals import SAME_SHOT, TurnReplay, replay_turn
from crokistats.strategy.self_play.goals import Goals
from crokistats.strategy.self_play.notes import TurnNotes, note_plan, note_result
from crokistats.strategy.self_play.policy import CHOOSING, EXPECTING, PLAYING, choose
from crokistats.strategy.self_play.shortlist import Shortlist

SEATS = 4  # In singles, each player has two of them.
_TURNS_IN_A_JOB = 64
_INSTRUCTED_AT_ONCE = 4096  # rounds

# These are the columns at which the parts of a turn's row in the log begin: the shot as played, the
# shot as meant, the outcome probabilities after it, those that were expected before it was played,
# and the network's features after it. The log may stop short at any of these.
PLAYED = 0
MEANT = PLAYED + 3
AFTER = MEANT + 3
EXPECTED = AFTER + len(OUTCOME_FIELDS)
DESCRIBED = EXPECTED + len(OUTCOME_FIELDS)
WHOLE_LOG = DESCRIBED + FEATURES
_EXPECTATION_DRAWS = 48


class Round:
    """The record of one round to play out, from its start or from the middle.

    Seat 0, of side 0, shoots first.
    """

    key: np.uint64
    shots_left: int  # at the start
    skills: Annotated[Floats, SKILLS_SHAPE]
    # By seat, the share of turns on which a player of the `usual` style asks only for a valid shot.
    lapse_rates: Annotated[Floats, SEATS]
    styles: Annotated[Ints, 2]  # by side
    keeps_bias: bool  # Shots are chosen as if nobody had a bias, so that it goes uncorrected.
    is_hasty: bool  # Shots are chosen with fewer tries.
    reviewed_seat: int  # whose turns any counterfactual players replay; in singles, 0 or 1
    stops_early: int  # So many of the last shots are not played, and the totals then mean nothing.
    next_shot: Annotated[Floats, 3]  # or zeros to leave it to the policy
    goals: int  # the index of the `Goals` of a side whose style is `BY_GOALS`

    # The turns played so far, and the discs as the next shooter sees them.
    turns_played: int
    disc_count: int
    mine: Annotated[Flags, MAX_DISCS]
    x: Annotated[Floats, MAX_DISCS]
    y: Annotated[Floats, MAX_DISCS]

    # Playing the round out adds to each side's 20s, and fills in its total.
    twenties: Annotated[Ints, 2]
    totals: Annotated[Ints, 2]


class Counterfactuals(NamedTuple):
    """Who replays the reviewed turns, and the `TurnReplay`s to fill in."""

    hands: Any  # by round and counterfactual player
    styles: Ints  # one for each counterfactual player
    replays: Any  # by round and turn

    @classmethod
    def none(cls, rounds: int) -> "Counterfactuals":
        """Return empty arrays for so many rounds, so that no turn is replayed."""
        return cls(
            np.zeros((rounds, 0), dtype_of(Hand)),
            np.zeros(0, np.int64),
            np.zeros((rounds, 0), dtype_of(TurnReplay)),
        )


# A function that tells a slice of the rounds how to play a turn, and returns their `Goals`.
Instructor = Callable[[slice, int], Any]


def play_out(
    rounds: Any,
    hands: Any,
    setting: Setting,
    logged: int = 0,
    what: str = "Playing rounds",
    counterfactuals: Counterfactuals | None = None,
    networks: tuple[Network, Network] | None = None,
    *,
    notes: Any = None,
    instructor: Instructor | None = None,
) -> Floats:
    """Play an array of `Round`s in place, and return the log, indexed by round, turn and column.

    Args:
        hands: Each round's four seats.
        logged: How many columns of the log to keep.
        what: The label of the progress report.
        networks: Each side's, if they are being trained or compared. Otherwise the shipped one.
        notes: `TurnNotes` to fill in, by round and turn.
        instructor: With one, the rounds advance together, and it is asked before each turn. Each
            turn has its own draws, so that changes no result.
    """
    setup = setup_for(setting.board, setting.rules, setting.rules.opposing_seats[0], True)
    networks = networks or (network_for(setting.rules), network_for(setting.rules))
    counterfactuals = counterfactuals or Counterfactuals.none(len(rounds))
    if notes is None:
        notes = np.zeros((len(rounds), 0), dtype_of(TurnNotes))
    compile_engine()
    log = np.zeros((len(rounds), int(rounds["shots_left"].max()), logged))
    turns = int((rounds["shots_left"] - rounds["stops_early"]).max())
    believed_hands = hands.copy()
    believed_hands["aim_bias"][rounds["keeps_bias"]] = 0
    believed_hands["speed_bias"][rounds["keeps_bias"]] = 0

    def advance(batch: slice, by_turns: int, goals: Any, label: str | None) -> None:
        def play_some(part: slice) -> None:
            _play_all(
                setup,
                *networks,
                blank(World),
                blank(EvaluationContext),
                blank(Shortlist),
                by_turns,
                goals,
                rounds[part],
                hands[part],
                believed_hands[part],
                log[part],
                notes[part],
                counterfactuals.hands[part],
                counterfactuals.styles,
                counterfactuals.replays[part],
            )

        # A few rounds are still shared among the threads.
        size = min(_TURNS_IN_A_JOB // max(by_turns, 1), 4 + len(rounds) // 16)
        run_jobs(play_some, _parts(batch, size), label)

    whole = slice(0, len(rounds))
    if instructor is None or not turns:
        advance(whole, turns, np.zeros(1, dtype_of(Goals)), what)
        return log
    steps = [(batch, turn) for batch in _parts(whole, _INSTRUCTED_AT_ONCE) for turn in range(turns)]
    report = reporter(what, len(steps))
    for done, (batch, turn) in enumerate(steps, start=1):
        advance(batch, 1, instructor(batch, turn), None)
        report(done)
    return log


def _parts(whole: slice, size: int) -> list[slice]:
    starts = range(whole.start, whole.stop, size)
    return [slice(start, min(start + size, whole.stop)) for start in starts]


@entry_point(
    SETUP,
    NETWORK,
    NETWORK,
    WORLD,
    CONTEXT,
    compiled_type(Shortlist),
    compiled_type(int),  # turns
    compiled_type(Goals, 1),
    compiled_type(Round, 1),
    compiled_type(Hand, 2),  # hands
    compiled_type(Hand, 2),  # believed_hands
    compiled_type(float, 3),  # log
    compiled_type(TurnNotes, 2),
    compiled_type(Hand, 2),  # other_hands
    compiled_type(int, 1),  # other_styles
    compiled_type(TurnReplay, 2),
)
def _play_all(
    setup: Setup,
    first_network: Network,
    second_network: Network,
    world: World,
    context: EvaluationContext,
    shortlist: Shortlist,
    turns: int,
    all_goals: Any,
    rounds: Any,
    hands: Any,
    believed_hands: Any,
    log: Floats,
    notes: Any,
    other_hands: Any,
    other_styles: Ints,
    replays: Any,
) -> None:
    """Play so many more turns of each round, and fill in its record, log, notes and replays.

    Shots are chosen with the hands that the players believe they have, and played with `hands`.
    The last three arguments are the fields of `Counterfactuals`.
    """
    takes_notes = notes.shape[1] > 0
    for index in range(len(rounds)):
        this: Round = rounds[index]
        goals = all_goals[this.goals]
        _set_out(world, this)
        shortlist.is_hasty = this.is_hasty
        last = min(this.turns_played + turns, this.shots_left - this.stops_early)
        for turn in range(this.turns_played, last):
            key = branch(this.key, turn)
            seat = turn % SEATS
            side = turn % 2
            network = second_network if side else first_network
            _prepare(world, context, this, turn)
            begin_turn(setup, network, context)

            believed = believed_hands[index, seat]
            style = this.styles[side]
            if this.next_shot[SPEED] > 0:
                style = SAME_SHOT
                _list_only(shortlist, this.next_shot)
                this.next_shot[SPEED] = 0
            else:
                shortlist.lapse_rate = this.lapse_rates[seat]
                choosing = branch(key, CHOOSING)
                choose(setup, network, world, context, believed, style, goals, shortlist, choosing)

            has_shot = shortlist.count > 0
            if has_shot:
                shooter = seat if network.doubles else side
                if len(other_styles) and shooter == this.reviewed_seat:
                    others = other_hands[index], other_styles, style, goals
                    replay = replays[index, turn]
                    replay_turn(setup, network, world, context, *others, shortlist, key, replay)
                if takes_notes:
                    expecting = branch(key, EXPECTING)
                    note_plan(setup, world, believed, shortlist, expecting, notes[index, turn])
                hand = hands[index, seat]
                _take_shot(setup, network, world, context, hand, shortlist, key, log[index, turn])
                this.twenties[side] += world.my_twenties
                this.twenties[1 - side] += world.their_twenties
                if takes_notes:
                    note_result(setup, world, notes[index, turn])
            _pass_on(setup, world, has_shot)
            if takes_notes:
                _keep_discs(world, notes[index, turn])
        this.turns_played = last
        _keep_discs(world, this)
        _count_up(setup, world, this)


@inlined
def _keep_discs(world: World, record: Round | TurnNotes) -> None:
    """Copy the discs that the next shooter faces into a record."""
    record.disc_count = world.count - 1
    for disc in range(record.disc_count):
        record.mine[disc] = world.mine[1 + disc]
        record.x[disc] = world.home_x[1 + disc]
        record.y[disc] = world.home_y[1 + disc]


@inlined
def _set_out(world: World, this: Round) -> None:
    """Put a round's discs into the world, in the slots after the shooter's."""
    world.count = 1 + this.disc_count
    world.mine[SHOOTER] = True
    for disc in range(this.disc_count):
        world.mine[1 + disc] = this.mine[disc]
        world.home_x[1 + disc] = this.x[disc]
        world.home_y[1 + disc] = this.y[disc]


@inlined
def _list_only(shortlist: Shortlist, shot: Floats) -> None:
    """Make a shot the only one on the shortlist."""
    shortlist.count = 1
    for column in range(3):
        shortlist.shots[0, column] = shot[column]


@inlined
def _prepare(world: World, context: EvaluationContext, this: Round, turn: int) -> None:
    """Set up `world` and `context` for a turn, from the side of the player who is to shoot."""
    world.place = np.nan
    world.has_theirs = False
    world.moved = (1 << world.count) - 1
    for disc in range(world.count):
        world.has_theirs |= not world.mine[disc]
    context.twenty_lead = this.twenties[turn % 2] - this.twenties[1 - turn % 2]
    context.shots_left = this.shots_left - turn - 1
    for seat in range(SEATS):
        for column in range(SKILLS_SHAPE[1]):
            context.skills[seat, column] = this.skills[(turn + seat) % SEATS, column]


@compiled
def _take_shot(
    setup: Setup,
    network: Network,
    world: World,
    context: EvaluationContext,
    hand: Hand,
    shortlist: Shortlist,
    key: np.uint64,
    log: Floats,
) -> None:
    """Play the shortlist's first shot with the hand's error, and fill in the turn's `log`.

    The result is left in `world`. If the log has room for what is expected of the shot, trial shots
    measure that first. Only the last try counts.
    """
    trials = _EXPECTATION_DRAWS if len(log) > EXPECTED else 0
    fill_errors(hand, branch(key, EXPECTING), 0, True, shortlist.errors[:trials])
    fill_errors(hand, branch(key, PLAYING), 0, False, shortlist.errors[trials : trials + 1])
    if len(log) > MEANT:
        for column in range(3):
            log[MEANT + column] = shortlist.shots[0, column]
    for draw in range(trials + 1):
        played = attempt(setup, world, hand, shortlist.shots[0], shortlist.errors[draw])
        if len(log) > PLAYED:
            log[PLAYED], log[PLAYED + 1], log[PLAYED + 2] = played
        if len(log) > AFTER:
            evaluate(setup, network, world, context)
            for column in range(len(OUTCOME_FIELDS)):
                log[AFTER + column] = context.probabilities[column]
                if draw < trials:
                    log[EXPECTED + column] += context.probabilities[column] / trials
    if len(log) > DESCRIBED:
        assess(setup, network, world, context)
        for column in range(len(log) - DESCRIBED):
            log[DESCRIBED + column] = context.features[column]


@compiled
def _pass_on(setup: Setup, world: World, has_shot: bool) -> None:
    """Make what the shot left the next shooter's position, as `RoundState.after` does.

    Without a shot the turn was passed, and the discs stay where they were.
    """
    # First gather the discs that are left at the front of `x` and `y`, which are no longer needed.
    kept = 0
    were_mine = 0
    for disc in range(world.count):
        if has_shot and has_bit(world.staying, disc):
            world.x[kept] = world.x[disc]
            world.y[kept] = world.y[disc]
        elif not has_shot and disc != SHOOTER:
            world.x[kept] = world.home_x[disc]
            world.y[kept] = world.home_y[disc]
        else:
            continue
        were_mine |= int(world.mine[disc]) << kept
        kept += 1

    for disc in range(kept):
        x, y = _turned(setup.seat_x, setup.seat_y, world.x[disc], world.y[disc])
        world.home_x[1 + disc] = x
        world.home_y[1 + disc] = y
        world.mine[1 + disc] = not has_bit(were_mine, disc)
    world.count = 1 + kept


_turned = inlined(primitives.turned)


@inlined
def _count_up(setup: Setup, world: World, this: Round) -> None:
    """Set a finished round's `totals`: each side's 20s plus its discs on the board."""
    for side in range(2):
        this.totals[side] = TWENTY_POINTS * this.twenties[side]
    # The world is now that of the side which would shoot next.
    next_side = this.shots_left % 2
    for disc in range(1, world.count):
        side = next_side if world.mine[disc] else 1 - next_side
        this.totals[side] += points_at(setup, world.home_x[disc], world.home_y[disc])
