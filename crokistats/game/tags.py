"""The players' words for what a shot did. The engine's `tagging` decides which a shot earns."""

# Each tag, and how a caption names a shot that earns it.
TAGS = {
    "valid": "a valid shot",
    "twenty": "a 20",
    "open_twenty": "an open 20",
    "takeout": "a takeout",
    "double": "a double takeout",
    "stay": "a hit and stay",
    "stick": "a hit and stick",
    "roll": "a hit and roll",
    "peel": "a peel",
    "takeout_twenty": "a takeout 20",
    "ricochet_twenty": "a ricochet 20",
    "follow_through_twenty": "a follow-through 20",
    "touch_twenty": "a touch 20",
    "rebound_twenty": "a rebound 20",
    "combination": "a combination",
    "own_goal": "a 20 for the opponent",
    "hanger": "a hanger",
    "leaner": "a leaner",
    "hide": "a hide",
    "triple": "a triple takeout",
    "in_15": "a stop in the 15",
    "in_10": "a stop in the 10",
    "in_5": "a stop in the 5",
}

# The engine reports an attempt as one integer, with a bit for each tag.
TAG_BITS = {tag: 1 << index for index, tag in enumerate(TAGS)}
