"""What is asked of `evaluate_turn`, and how much work it does: a preset for each of its callers."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from crokistats.analysis.objectives import Objective
from crokistats.game.shot import Shot
from crokistats.strategy.styles import Style


@dataclass(frozen=True)
class Request:
    """What a caller asks about a turn, beyond its best plans.

    Attributes:
        shots: The caller's own shots. Each becomes a candidate.
        goals: The caller's own goals. The best way to try each becomes a candidate.
        places: The places to shoot from. By default, those of `arc_places`.
        game: The points in the game before this round, `(mine, theirs)`. If they are given, shots
            are ranked by the chance to win the game.
    """

    shots: tuple[Shot, ...] = ()
    goals: tuple[Objective, ...] = ()
    places: tuple[float, ...] = ()
    game: tuple[int, int] | None = None


NOTHING_MORE = Request()


class Offering(Enum):
    """Which shots an evaluation offers, beside the caller's own."""

    LEADING_PLANS = auto()  # The best shot of each of a few distinct plans.
    BEST_SHOT = auto()  # The one shot that is worth most.
    PLACES = auto()  # The best shot from each place, with no plan.
    NOTHING = auto()


class LineSearch(Enum):
    """How each place of the shooting line is searched."""

    FULL = auto()
    ROUGH = auto()  # A coarse grid, whose best shots are not tuned.
    IF_NEEDED = auto()  # Only if self-play proposes no shot.


class Sampling(Enum):
    """How the attempts that measure a candidate are drawn. All candidates share the draws."""

    ANTITHETIC = auto()  # Each draw is a mirrored pair of attempts.
    QUASI_RANDOM = auto()  # Each draw is one attempt, from a low-discrepancy sequence.


@dataclass(frozen=True, kw_only=True)
class Effort:
    """How `evaluate_turn` finds shots, and how closely it measures them.

    Attributes:
        offer: Which shots are offered.
        line_search: How the shooting line is searched.
        place_step: One in so many of the places is searched for plans.
        searches_each_plan: Whether each usual plan is searched for, beside the best shot.
        proposals: The styles in which self-play proposes a shot. Its choice is random, so a style
            may be listed more than once.
        stream: The name of the random draws of the proposals, or of those that measure
            `Offering.PLACES`. Without one, each place has draws of its own.
        aims_off: Whether the shots allow for the player's bias, as advice does. Otherwise they are
            those that the player would choose unaided, and the bias spoils them.
        is_robust: Whether shots are chosen to hold up under `Perturbations`.
        searches_replies: Whether a soft shot that would lead must stand up to searched replies.
        nudges_places: Whether the shots of `Offering.PLACES` are nudged, so that the exact play of
            each shows its plan.
        draws: The number of draws that measure each offered shot.
        sampling: How a candidate's draws are made.
        rollout_work: The work of the rollouts that correct the value network, for each draw. It is
            counted in shots on an empty board.
        are_rollouts_hasty: Whether the players of a rollout choose their shots from fewer tries.
        ranges_over_hands: Whether each figure gets its range over the hands that the players may
            have.
        reports_sturdiness: Whether each candidate is also tried on other boards and at other
            weights.
        reports_places: Whether the best shot from each place is reported beside the candidates.
    """

    offer: Offering
    line_search: LineSearch = LineSearch.FULL
    place_step: int = 1
    searches_each_plan: bool = True
    proposals: tuple[Style, ...] = ()
    stream: str = ""
    aims_off: bool = True
    is_robust: bool = False
    searches_replies: bool = False
    nudges_places: bool = False
    draws: int
    sampling: Sampling = Sampling.ANTITHETIC
    rollout_work: float = 0.0
    are_rollouts_hasty: bool = False
    ranges_over_hands: bool = False
    reports_sturdiness: bool = False
    reports_places: bool = False


# All that `advise` tells.
ADVICE = Effort(
    offer=Offering.LEADING_PLANS,
    is_robust=True,
    searches_replies=True,
    draws=5_000,
    rollout_work=0.24,
    ranges_over_hands=True,
    reports_sturdiness=True,
    reports_places=True,
)
# The leading plans for a tenth of that work, for tables that ask about many positions.
SHORTLIST = replace(
    ADVICE,
    line_search=LineSearch.IF_NEEDED,
    proposals=(*[Style.BEST] * 8, *Style),
    stream="quick plans",
    are_rollouts_hasty=True,
    reports_sturdiness=False,
    reports_places=False,
)
# One turn of a recorded round. Self-play's shots fill the gaps between the places searched.
THOROUGH_REVIEW = Effort(
    offer=Offering.BEST_SHOT,
    place_step=4,
    proposals=(Style.BEST, *Style),
    stream="review",
    aims_off=False,
    is_robust=True,
    searches_replies=True,
    draws=4_096,
    sampling=Sampling.QUASI_RANDOM,
)
QUICK_REVIEW = replace(
    THOROUGH_REVIEW,
    line_search=LineSearch.IF_NEEDED,
    is_robust=False,
    searches_replies=False,
    draws=1_024,
)
# What a coach would say of a shot that is already chosen.
EXPLANATION = Effort(
    offer=Offering.NOTHING, draws=1_024, ranges_over_hands=True, reports_sturdiness=True
)
# The coloured shooting line of the interactive board: in a moment, and then in full.
FIRST_LOOK = Effort(offer=Offering.PLACES, line_search=LineSearch.ROUGH, stream="rough", draws=200)
EACH_PLACE = Effort(offer=Offering.PLACES, draws=10_000, ranges_over_hands=True)
