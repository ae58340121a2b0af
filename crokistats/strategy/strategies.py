"""Strategies of one's own: a function from the shooter's state to a style, a shot or goals."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import astuple, dataclass
from typing import Any

import numpy as np

from crokistats.analysis.judging import check_ditched_number
from crokistats.engine.layout import dtype_of
from crokistats.engine.scene import Scene
from crokistats.errors import InputError, did_you_mean, located, messages_of, quoted
from crokistats.game.goal_notation import Quantity, UnknownGoal, parse_goal
from crokistats.game.goals import Ditches, Goal
from crokistats.game.position import unchecked_position
from crokistats.game.round_state import RoundState, unchecked_state
from crokistats.game.setting import Setting
from crokistats.game.shot import Shot
from crokistats.strategy.goal_tables import Wanted, goal_table
from crokistats.strategy.self_play.counterfactuals import SAME_WAY
from crokistats.strategy.self_play.goals import BY_GOALS, Goals
from crokistats.strategy.styles import Style

Instruction = Style | Shot | Wanted  # how to play one turn

_STYLES_BY_NAME = {style.value: style for style in Style}


@dataclass(frozen=True)
class OwnStrategy:
    """A caller's function, which says how to play each turn. `str` gives its name."""

    function: Callable[[RoundState], object]
    code = SAME_WAY  # Self-play is told what to do before each of its turns.

    def __str__(self) -> str:
        name = getattr(self.function, "__name__", type(self.function).__name__)
        return str(name).replace("<lambda>", "lambda")

    def instruction_for(self, state: RoundState, setting: Setting) -> Instruction:
        """Return how to play a turn, or raise InputError with the state in which it cannot say."""
        try:
            given = self.function(state)
        except Exception as error:
            cause = " ".join(str(error).split()).removesuffix(".")
            raise InputError(
                f"{self._in(state)} raised {type(error).__name__}: {cause}. "
                "Call it with that state to see why."
            ) from error
        try:
            instruction = as_instruction(given)
            _check_fits(instruction, state, setting)
        except InputError as error:
            raise located(f"{self._in(state)} gave {quoted(given)}", error) from None
        return instruction

    def _in(self, state: RoundState) -> str:
        """Return the start of a sentence, with the state as the code that makes it again."""
        counts = f"twenties={state.twenties}, discs_left={state.discs_left}"
        return f"In RoundState('{state.position}', {counts}), the strategy '{self}'"


Strategy = Style | OwnStrategy
Strategies = tuple[Strategy, Strategy]  # one for each side


def as_instruction(given: object) -> Instruction:
    """Return what a strategy means by its answer. A word that is a style and a tag is the style."""
    if isinstance(given, Shot):
        return given
    if isinstance(given, str):
        return _STYLES_BY_NAME.get(given.strip().lower()) or (_parsed(given),)
    parts: Sequence[Any] = given if isinstance(given, list | tuple) else [given]
    if not all(isinstance(part, str | Goal) for part in parts):
        raise InputError(
            "Return a style such as 'best', a goal's text such as 'takeout and stay', or a Shot, "
            "in every state."
        )
    return tuple(_parsed(part) if isinstance(part, str) else part for part in parts)


@functools.lru_cache(maxsize=256)
def _parsed(text: str) -> Goal | Quantity:
    try:
        return parse_goal(text)
    except InputError as error:
        if isinstance(messages_of(error)[0], UnknownGoal) and (
            style := did_you_mean(text, _STYLES_BY_NAME)
        ):
            raise InputError(f"That is no style and no goal.{style}") from None
        raise


def _check_fits(instruction: Instruction, state: RoundState, setting: Setting) -> None:
    """Raise InputError unless an instruction can be followed in a state."""
    if isinstance(instruction, Shot):
        Scene(state.position, setting, hides=False).playable(instruction.place)
    elif isinstance(instruction, tuple):
        for number in _numbers_of_discs(instruction):
            check_ditched_number(number, len(state.position.theirs))


@functools.lru_cache(maxsize=256)
def _numbers_of_discs(wanted: Wanted) -> list[int]:
    """Return the numbers of their discs that goals name, or refuse goals that self-play cannot."""
    goal_table(wanted)
    trees = [goal for goal in wanted if isinstance(goal, Goal)]
    return [atom.number for tree in trees for atom in tree.atoms if isinstance(atom, Ditches)]


def next_state(record: Any, setting: Setting) -> RoundState:
    """Return the state that the next shooter of a `Round` record faces."""
    count = record["disc_count"]
    discs = list(zip(record["x"][:count].tolist(), record["y"][:count].tolist(), strict=True))
    owners = record["mine"][:count].tolist()
    mine = [disc for disc, is_mine in zip(discs, owners, strict=True) if is_mine]
    theirs = [disc for disc, is_mine in zip(discs, owners, strict=True) if not is_mine]

    played = int(record["turns_played"])
    left = int(record["shots_left"]) - played
    first, second = record["twenties"].tolist()
    twenties = (second, first) if played % 2 else (first, second)
    return unchecked_state(unchecked_position(mine, theirs), twenties, left, setting)


def instruct(rounds: Any, instructions: Sequence[Instruction | None]) -> Any:
    """Tell each `Round` record how to play its next turn, and return the `Goals` that they name.

    One whose instruction is None plays as it would have.
    """
    indexes: dict[Wanted, int] = {}
    rounds["goals"] = 0
    for record, instruction in zip(rounds, instructions, strict=True):
        side = record["turns_played"] % 2
        if isinstance(instruction, Shot):
            record["next_shot"] = astuple(instruction)
        elif isinstance(instruction, Style):
            record["styles"][side] = instruction.code
        elif instruction is not None:
            record["styles"][side] = BY_GOALS
            record["goals"] = indexes.setdefault(instruction, len(indexes))
    tables = np.zeros(max(len(indexes), 1), dtype_of(Goals))
    for wanted, index in indexes.items():
        tables[index] = goal_table(wanted)
    return tables
