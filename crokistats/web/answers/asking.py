"""The requests about a position: laying it out, a first look, the advice, and other goals."""

from dataclasses import asdict, dataclass, replace

from crokistats.analysis.objectives import TagObjective
from crokistats.analysis.search.best_shot import Search
from crokistats.analysis.statistics.intervals import Scale, outwards, widest
from crokistats.analysis.statistics.verdicts import Verdict
from crokistats.errors import InputError
from crokistats.game.board import Board
from crokistats.game.position import Position
from crokistats.game.primitives import MAX_AIM, MAX_SPEED
from crokistats.game.round_state import RoundState, state_to_shoot_in
from crokistats.game.rules import Rules
from crokistats.game.setting import Setting
from crokistats.game.shot import Shot
from crokistats.game.tags import Tag
from crokistats.players.player import Player
from crokistats.players.rates import DEFAULT_LEVEL, LEVELS
from crokistats.strategy.advice import advice_on
from crokistats.strategy.advising.candidates import Candidate, TrackedRate
from crokistats.strategy.advising.effort import ADVICE, Request
from crokistats.strategy.advising.game_odds import as_game
from crokistats.strategy.seating import Seating
from crokistats.web import views
from crokistats.web.club.folder import Folder
from crokistats.web.club.players import for_a_link, player_named
from crokistats.web.discs import discs_in, discs_of, laid, position_of
from crokistats.web.fields import RELOAD, Fields
from crokistats.web.links import board_in, board_notation
from crokistats.web.solver import Answer, RoundSolver, Solver, best_of
from crokistats.words.strategy.advice import basis_words, foul_words, hand_words, odds_words
from crokistats.words.strategy.plans import coach_words

_DRILL_HINT = "Ten minutes of the takeout drill, under Practise, would narrow the ranges."
_LINE_GOALS = (Tag.TWENTY.value, Tag.TAKEOUT.value, Tag.HIDE.value)


@dataclass(frozen=True)
class Asked:
    """A page's question, checked.

    Attributes:
        player, opponent: As `player_named` takes them.
        shot: One of the player's own, to be set beside the best.
        goal: What is played for, if it is not the round.
    """

    state: RoundState
    folder: Folder
    player: str
    opponent: str
    game: tuple[int, int] | None
    shot: Shot | None
    setting: Setting
    goal: Tag | None = None

    @classmethod
    def of(cls, fields: Fields, folder: Folder) -> "Asked":
        """Return the question in a request's fields, or raise InputError."""
        setting = Setting(_board_in(fields, folder), fields.rules())
        discs_left = fields.pair("discs_left") if fields.has("discs_left") else None
        shot = _shot_in(fields.part("shot"), setting.rules) if fields.has("shot") else None
        state = state_to_shoot_in(
            fields.text("position"), fields.pair("twenties"), discs_left, setting
        )
        return cls(
            state=state,
            folder=folder,
            player=fields.text("player"),
            opponent=fields.text("opponent"),
            game=as_game(fields.pair("game"), setting.rules) if fields.has("game") else None,
            shot=shot,
            setting=setting,
            goal=Tag(fields.word("goal", _LINE_GOALS)) if fields.has("goal") else None,
        )

    def solver(self) -> Solver:
        """Return the solver for what is played for."""
        if self.goal is None:
            return self.round_solver()
        position = self.state.position
        if self.goal is Tag.TAKEOUT and not position.theirs:
            raise InputError("They have no disc to take out. Add one, or choose another goal.")
        player = self._named(self.player)
        objective = TagObjective.of(self.goal)
        return Solver(Search.of(position, player, objective, self.setting), objective)

    def round_solver(self) -> RoundSolver:
        """Return the solver for this turn, with both players on the question's board."""
        player = self._named(self.player)
        opponent = self._named(self.opponent)
        return RoundSolver(self.state, Seating.between([player], [opponent], self.setting))

    def _named(self, text: str) -> Player:
        return player_named(self.folder, text, self.setting.board)


def _board_in(fields: Fields, folder: Folder) -> Board:
    """Return the board that came with a link, or else the folder's."""
    return board_in(fields.text("board")) if fields.has("board") else folder.board()


def _shot_in(fields: Fields, rules: Rules) -> Shot:
    return Shot(
        place=fields.number("place", -rules.max_place, rules.max_place),
        aim=fields.number("aim", -MAX_AIM, MAX_AIM),
        speed=fields.number("speed", -MAX_SPEED, MAX_SPEED),
    )


def warm_up(folder: Folder, is_for_advice: bool) -> None:
    """Answer a question that nobody asked, so that the first real one finds all compiled."""
    anybody = f"{LEVELS[DEFAULT_LEVEL]:.0%}"
    question = {"position": "opp 50,30", "twenties": [0, 0], "rules": "tournament"}
    request = Fields(question | {"player": anybody, "opponent": anybody})
    if is_for_advice:
        solver = Asked.of(request, folder).round_solver()
        effort = replace(ADVICE, draws=100)
        str(advice_on(solver.state, solver.seating, Request(places=(0.0,)), effort))
    else:
        first_look(request, folder)


def lay(request: Fields, folder: Folder) -> views.Json:
    """Return the `discs` or the `position` in both forms, moved to where discs can lie.

    With a link's `board`, it also gives what the page needs to draw that.
    """
    board = _board_in(request, folder)
    if request.has("position"):
        wanted = discs_of(Position.parse(request.text("position"), board))
    else:
        wanted = discs_in(request)
    discs = laid(wanted, board)
    view: views.Json = {
        "discs": views.discs_view(discs, board),
        "position": str(position_of(discs)),
    }
    if request.has("board"):
        view["rules"] = views.rules_views(board)
    return view


def first_look(request: Fields, folder: Folder) -> views.Json:
    """Return the roughly coloured line and its best shot. The sample is too small for rates.

    The `players` and the `board` are those of the question, as its link is to have them.
    """
    asked = Asked.of(request, folder)
    solver = asked.solver()
    answers = solver.rough_answers()
    board = asked.setting.board
    return {
        "arc": views.arc_view(solver, answers),
        "plans": [views.drawn_shot(solver, best_of(answers).shot)],
        "standing": views.state_words(solver),
        "players": [for_a_link(folder, each, board) for each in (asked.player, asked.opponent)],
        "board": board_notation(board),
    }


def one_shot(request: Fields, folder: Folder) -> views.Json:
    """Return the question's own shot for the page to draw."""
    asked = Asked.of(request, folder)
    if not asked.shot:
        raise InputError(f"The request has no shot. {RELOAD}")
    solver = asked.solver()
    solver.scene.playable(asked.shot.place)
    return views.drawn_shot(solver, asked.shot)


def full_advice(request: Fields, folder: Folder) -> views.Json:
    """Return each plan with its chance and its words, and the line coloured by the same chances."""
    asked = Asked.of(request, folder)
    solver = asked.round_solver()
    wanted = Request(shots=(asked.shot,) if asked.shot else (), game=asked.game)
    advice = advice_on(asked.state, solver.seating, wanted)
    candidates = advice.turn.candidates
    places = [Answer(shot, odds.shown) for shot, odds in advice.turn.places.items()]
    best_found = next(candidate for candidate in candidates if not candidate.is_yours)
    plans = [_plan_view(solver, candidate) for candidate in candidates]
    plans[0]["hands"] = hand_words(advice, _DRILL_HINT)
    return {
        "arc": views.arc_view(solver, places, Answer(best_found.shot, best_found.odds.shown)),
        "plans": plans,
        "places": [_rated_shot(solver, place) for place in places],
        "standing": views.state_words(solver),
        "needs": advice.needs,
        "basis": basis_words(advice),
    }


def goal_line(request: Fields, folder: Folder) -> views.Json:
    """Return the line coloured by the question's goal, with the best shot from each place.

    The `best` of all is None if no shot was ever seen to work.
    """
    asked = Asked.of(request, folder)
    solver = asked.solver()
    answers = solver.fine_answers()
    best = solver.best()
    return {
        "arc": views.arc_view(solver, answers, best),
        "best": _rated_shot(solver, best) if solver.is_found(best) else None,
        "places": [_rated_shot(solver, answer) for answer in answers if solver.is_found(answer)],
    }


def _rated_shot(solver: Solver, answer: Answer) -> views.Json:
    """Return a shot with its chance in words, and that chance's measure in `brief`."""
    return asdict(answer.shot) | views.chance_view(solver, answer) | {"brief": _brief(solver)}


def _brief(solver: Solver) -> str:
    """Return what a chance is of, for a headline."""
    if not isinstance(solver, RoundSolver):
        return f"for {solver.objective.words}"
    return "this round" if solver.objective.by_difference else "to win the round"


def _plan_view(solver: RoundSolver, candidate: Candidate) -> views.Json:
    odds = candidate.odds
    if odds.game_win:
        chance = views.estimate_view(odds.game_win, Scale.SHARE)
        chance |= {"measure": "chance to win the game", "brief": "to win the game"}
    else:
        chance = _rated_shot(solver, Answer(candidate.shot, odds.shown))
    return {
        **views.drawn_shot(solver, candidate.shot, candidate.plan),
        **chance,
        "words": coach_words(candidate, solver.state),
        "odds": odds_words(candidate),
        "foul": "" if candidate.plan.is_a_foul else foul_words(candidate),
        "warning": foul_words(candidate) if _is_mostly_a_foul(candidate) else "",
        "cost": _cost_words(candidate),
        "yours": candidate.is_yours,
    }


def _is_mostly_a_foul(candidate: Candidate) -> bool:
    return candidate.plan.is_a_foul or candidate.rates[TrackedRate.FOUL].rate > 1 / 2


def _cost_words(candidate: Candidate) -> str:
    """Return how a plan stands beside the best: `Costs you 4 wins in 100 rounds (2 to 6).`"""
    if candidate.verdict is Verdict.BEST:
        return "No better shot was found."
    if candidate.verdict is Verdict.CLOSE:
        return "As good as the best, as far as can be told."
    in_round = candidate.odds.objective
    if candidate.odds.game_win:
        return _priced(candidate, "wins in 100 games", factor=100, digits=0)
    if in_round.by_difference:
        return _priced(candidate, "points", factor=1, digits=1)
    return _priced(candidate, "wins in 100 rounds", factor=100 / in_round.unit, digits=0)


def _priced(candidate: Candidate, unit: str, factor: float, digits: int) -> str:
    """Return what a worse plan costs. `factor` turns its difference from the best into the unit."""
    cost = -factor * candidate.difference.rate
    low, high = widest(candidate.difference)
    least, most = outwards(-factor * high, -factor * low, digits)
    return f"Costs you {cost:z.{digits}f} {unit} ({least:z.{digits}f} to {most:z.{digits}f})."
