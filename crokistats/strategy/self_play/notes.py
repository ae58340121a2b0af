"""What self-play notes of each turn for the table of shots: what was meant, and what came of it."""

import math
from typing import Annotated

import numpy as np

from crokistats.engine.draws import fill_errors
from crokistats.engine.jit.compiling import compiled, inlined
from crokistats.engine.jit.masks import has_bit
from crokistats.engine.kernel import AIM, PLACE, SPEED, attempt
from crokistats.engine.layout import (
    ARC_GROUPS,
    NOBODY,
    SHOOTER,
    Flags,
    Floats,
    Hand,
    Ints,
    Setup,
    World,
)
from crokistats.engine.referee.tagging import tag
from crokistats.game.primitives import MAX_DISCS
from crokistats.strategy.self_play.shortlist import Shortlist

_TRIALS = 32  # tries of a shot, whose tags show what plan it is


class TurnNotes:
    """The record of one turn. Points are as the shooter sees them, unless it says otherwise."""

    # The tags of the chosen shot when it is played exactly, followed by those of its trials.
    trial_tags: Annotated[Ints, 1 + _TRIALS]
    target_x: float  # the opposing disc that it is meant to touch first, or NaN
    target_y: float

    tags: int  # of the shot as it was played
    twenties: Annotated[Ints, 2]  # that it made for the shooter's side, and for the other
    points: int
    end_x: float  # where the shooter stayed, or NaN
    end_y: float

    # The discs that it left, as the next shooter sees them.
    disc_count: int
    mine: Annotated[Flags, MAX_DISCS]
    x: Annotated[Floats, MAX_DISCS]
    y: Annotated[Floats, MAX_DISCS]


@compiled
def note_plan(
    setup: Setup, world: World, hand: Hand, shortlist: Shortlist, key: np.uint64, notes: TurnNotes
) -> None:
    """Try the shortlist's first shot, exactly and then with the hand's error, and note its tags.

    The target is the disc that the first of those tries to strike one strikes.
    """
    errors = shortlist.errors[: 1 + _TRIALS]
    fill_errors(hand, key, 0, True, errors)
    errors[0, PLACE] = errors[0, AIM] = 0.0
    errors[0, SPEED] = 1.0
    notes.target_x = notes.target_y = math.nan
    for draw in range(len(errors)):
        attempt(setup, world, hand, shortlist.shots[0], errors[draw])
        notes.trial_tags[draw] = tag(setup, world, 1)
        if world.struck != NOBODY and math.isnan(notes.target_x):
            notes.target_x = world.home_x[world.struck]
            notes.target_y = world.home_y[world.struck]


@inlined
def note_result(setup: Setup, world: World, notes: TurnNotes) -> None:
    """Note what the shot just played did."""
    notes.tags = tag(setup, world, ARC_GROUPS)
    notes.twenties[0] = world.my_twenties
    notes.twenties[1] = world.their_twenties
    notes.points = world.points
    stays = has_bit(world.staying, SHOOTER)
    notes.end_x = world.x[SHOOTER] if stays else math.nan
    notes.end_y = world.y[SHOOTER] if stays else math.nan
