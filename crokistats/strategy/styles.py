"""The ways in which a side may choose its shots."""

STYLES = {
    "best": "plays the shot that does most to win the round",
    "twenty": "always goes for the 20",
    "takeout": "always takes out, and goes for the 20 on an open board",
    "peel": "takes out and sends its own disc off too, and goes for the 20 on an open board",
    "hide": "takes out and hides, and hides on an open board too",
    "usual": "chooses as real players of that skill do",
}
BOTH_USUAL = ("usual", "usual")
BOTH_BEST = ("best", "best")
