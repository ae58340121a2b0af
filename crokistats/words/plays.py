"""A played shot, told as a player would tell it."""

import itertools

from crokistats.analysis.play import Play
from crokistats.game.tags import TAGS
from crokistats.text import sentence
from crokistats.words.shots import disc_words, spot_words

_MOST_CONTACTS = 3
# A tag that another one implies goes without saying.
_IMPLIED_BY = {
    "valid": set(TAGS) - {"valid"},
    "twenty": {"open_twenty", "takeout_twenty", "ricochet_twenty", "follow_through_twenty"},
    "takeout": {"double", "stay", "peel", "takeout_twenty"},
    "stay": {"stick", "roll"},
}


def narrate(play: Play) -> str:
    """Return two sentences on a played shot: what the shooter's disc did, and the ruling."""
    return f"{shooter_words(play)} {ruling_words(play)}"


def shooter_words(play: Play) -> str:
    """Return what the shooter's disc did, such as `Your disc hits their disc in the 15 at 2:00 and drops.`"""
    steps = []
    for event in play.events:
        if event.disc == 0 and event.kind == "peg":
            steps.append(f"bounces off the {event.other} peg")
        elif event.disc == 0 and event.kind == "hole":
            steps.append("catches the hole")
        elif event.disc == 0 and isinstance(event.other, int):
            mine = event.other <= len(play.start.mine)
            steps.append(f"hits {disc_words(play.start.discs[event.other - 1], mine, play.board)}")
    steps = [step for step, _ in itertools.groupby(steps)]
    if len(steps) > _MOST_CONTACTS:
        steps[_MOST_CONTACTS - 1 :] = ["rattles about"]
    if (rest := play.rest[0]) is not None:
        end = f"stops {spot_words(rest, play.board)}"
    else:
        dropped = any(event.disc == 0 and event.kind == "drop" for event in play.events)
        end = "drops" if dropped else "goes to the ditch"
    return f"Your disc {', '.join(steps)}{' and ' if steps else ''}{end}."


def ruling_words(play: Play) -> str:
    """Return the kind of shot or foul and the points that it gained, such as `A hit and stick: +30 points.`"""
    if play.valid:
        told = [
            words for tag, words in TAGS.items() if tag in play.tags and not play.tags & _IMPLIED_BY.get(tag, set())
        ]
        ruling = ", ".join(told)
    elif play.start.theirs:
        ruling = "a foul, as no disc of theirs was touched"
    else:
        ruling = "a foul, as it did not end in the 15"
    return f"{sentence(ruling)}: {f'{play.points:+d}' if play.points else 'no'} points."
