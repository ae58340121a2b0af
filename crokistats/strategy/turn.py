"""The one way to evaluate a turn. Advice, the review, the report and the page all call it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from crokistats.analysis.objectives import RoundObjective
from crokistats.analysis.reply import removal_of_shooter
from crokistats.analysis.safety import facing
from crokistats.engine.threads import run_jobs
from crokistats.engine.value.valued_scene import ValuedScene
from crokistats.game.round_state import RoundState
from crokistats.game.shot import Shot
from crokistats.game.tags import Tag
from crokistats.players.player import Player, as_believed
from crokistats.strategy.advising.candidates import Candidate, Odds
from crokistats.strategy.advising.effort import NOTHING_MORE, Effort, Offering, Request
from crokistats.strategy.advising.finding import select_shots
from crokistats.strategy.advising.game_odds import GameObjective
from crokistats.strategy.advising.measuring import rank_shots
from crokistats.strategy.advising.needs import Needs, needs_of
from crokistats.strategy.advising.places import searched_places, tried_places
from crokistats.strategy.advising.planning import Planner, Trial
from crokistats.strategy.advising.ranges import over_hands
from crokistats.strategy.advising.sturdiness import Perturbations, sturdiness_of
from crokistats.strategy.hand_chances import SeatedHands
from crokistats.strategy.seating import Seating


@dataclass(frozen=True, eq=False)
class TurnEvaluation:
    """What `evaluate_turn` found. Whatever the effort does not ask for is empty.

    Attributes:
        candidates: The offered shots and the caller's own, led by the one to play.
        places: The best shot from each clear place, from left to right, with its odds.
        needs: What the score demands, if the leading plans are offered.
        rollouts: How many rounds were played out to correct the value network.
        hangs_on_firm_aim: Whether the player's count in the takeout drill would change much.
        considered: Every shot that was tried, if only the best is offered.
        overrating: If a soft shot led those, the worth that searched replies take from it. The
            odds of the candidates do not allow for it.
    """

    candidates: Sequence[Candidate] = ()
    places: Mapping[Shot, Odds] = field(default_factory=dict)
    needs: Needs | None = None
    rollouts: int = 0
    hangs_on_firm_aim: bool = False
    considered: Sequence[Trial] = ()
    overrating: float = 0.0


def evaluate_turn(
    state: RoundState, seating: Seating, effort: Effort, request: Request = NOTHING_MORE
) -> TurnEvaluation:
    """Return the shots that do most for the player in seat 0, with their measured chances.

    Take `effort` from the presets of `advising/effort.py`. To cancel the work, call this within
    `reporting.cancelled_when`.
    """
    setting = seating.setting
    goals = tuple(facing(goal, setting, seating.players[1]) for goal in request.goals)
    request = replace(request, goals=goals)
    needs_ends = any(goal.needs_ends for goal in request.goals)
    scene = ValuedScene(state, setting, seating.skills, ends=needs_ends)
    value = _value_of(state, seating, request.game)
    hands = SeatedHands(seating)
    if effort.offer is Offering.PLACES:
        return TurnEvaluation(places=searched_places(scene, hands, value, request.places, effort))

    perturbations = Perturbations.about(setting.board) if effort.is_robust else Perturbations()
    shooter = seating.players[0]
    planned_for = shooter if effort.aims_off else as_believed(shooter)
    planner = Planner(scene, planned_for, value, perturbations)
    selection = select_shots(planner, seating, effort, request)
    ranking = rank_shots(planner, seating, selection.offered, effort)

    candidates = ranking.candidates
    hangs_on_firm_aim = False
    if effort.ranges_over_hands:
        candidates, hangs_on_firm_aim = over_hands(planner, hands, ranking)
    if effort.reports_sturdiness:
        candidates = _with_sturdiness(planner, seating.players[1], candidates)
    places = {}
    if effort.reports_places:
        places = tried_places(planner, hands, selection.places, ranking.corrections)
    needs = None
    if effort.offer is Offering.LEADING_PLANS:
        needs = needs_of(scene, value, shooter, [trial.shot for trial in selection.considered])
    return TurnEvaluation(
        candidates=tuple(candidates),
        places=places,
        needs=needs,
        rollouts=len(ranking.corrections.errors),
        hangs_on_firm_aim=hangs_on_firm_aim and not (needs and needs.decided),
        considered=selection.considered if effort.offer is Offering.BEST_SHOT else (),
        overrating=selection.overrating,
    )


def _value_of(state: RoundState, seating: Seating, game: tuple[int, int] | None) -> RoundObjective:
    """Return what the shooter plays for: the game if its points are given, and else the round."""
    if game is None:
        return RoundObjective(by_difference=seating.setting.rules.by_difference)
    return GameObjective.of(seating, state, game)


def _with_sturdiness(
    planner: Planner, opponent: Player, candidates: Sequence[Candidate]
) -> list[Candidate]:
    def tried_elsewhere(candidate: Candidate) -> Candidate:
        sturdiness = sturdiness_of(
            planner.scene, planner.player, candidate.shot, candidate.play.shot, candidate.plan.goal
        )
        removal = None
        if Tag.HIDE in candidate.play.tags and sum(planner.scene.state.discs_left) > 1:
            removal = removal_of_shooter(candidate.play, opponent, planner.scene.setting)
        return replace(candidate, sturdiness=sturdiness, removal=removal)

    return run_jobs(tried_elsewhere, candidates, "Trying the plans on other boards")
