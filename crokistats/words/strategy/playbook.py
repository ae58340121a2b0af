"""A playbook in words: its plans' names, its rules as a coach would say them, and their cost."""

from crokistats.game.rules import Rules
from crokistats.presentation import describe
from crokistats.strategy.advising.plans import PlanKind
from crokistats.strategy.playbook.findings import PlaybookFindings, Score
from crokistats.strategy.playbook.rules import (
    Clause,
    Hammer,
    LastDiscs,
    LoneDisc,
    LoneHanger,
    OwnDisc,
    RulesOfThumb,
    SeveralDiscs,
    Standing,
)
from crokistats.strategy.playbook.tactics import Tactic
from crokistats.words.numbers import amount_words, span_words, unit_words
from crokistats.words.strategy.plans import kind_name

HOW_TO_READ = "Play the first rule that fits"

_NAMES = {
    Tactic.TAKEOUT: kind_name(PlanKind.TAKEOUT),
    Tactic.STICK: kind_name(PlanKind.STICK),
    Tactic.TAKEOUT_TWENTY: kind_name(PlanKind.TAKEOUT_TWENTY),
    Tactic.TAKEOUT_AND_HIDE: kind_name(PlanKind.TAKEOUT_AND_HIDE),
    Tactic.TWENTY_OR_HIDE: "Take out and attack (a 20, or else a hide)",
    Tactic.TWENTY_HIDE_OR_STICK: "Take out with care (an easy 20 or hide, or else stick)",
    Tactic.PEEL: kind_name(PlanKind.PEEL),
    Tactic.ROLL_OUT: "Take out and stay outside the 15",
    Tactic.TWENTY: kind_name(PlanKind.TWENTY_OFF_THEIRS),
    Tactic.POINTS: "Play for the most points",
    Tactic.TOUCH_AND_HIDE: kind_name(PlanKind.TOUCH_AND_HIDE),
}
_MOST_POINTS = "play for the most points, counting what you take out"
_AGAINST_DISCS = {
    Tactic.TAKEOUT: "make the surest takeout",
    Tactic.STICK: "take out and stick",
    Tactic.TAKEOUT_TWENTY: "take out and go for the 20",
    Tactic.TAKEOUT_AND_HIDE: "take out, and hide if you can",
    Tactic.TWENTY_OR_HIDE: "take out and attack: roll for the 20 if it is on, or else for a hide",
    Tactic.TWENTY_HIDE_OR_STICK: "take out with care: roll for an easy 20 or hide, or else stick",
    Tactic.PEEL: "peel: take out, and send your own disc off too",
    Tactic.ROLL_OUT: "take out, and leave your disc outside the 15",
    Tactic.TWENTY: "go for the 20 off their disc, whether or not theirs goes out",
    Tactic.POINTS: _MOST_POINTS,
    Tactic.TOUCH_AND_HIDE: "just touch theirs, and hide",
}
_ON_AN_OPEN_BOARD = {
    Tactic.TWENTY: "go for the 20",
    Tactic.HIDE: "hide your disc behind a peg",
    Tactic.LAY_UP: "lay your disc in the 15, clear of the hole",
    Tactic.POINTS: "play for the most points",
}
_STANDINGS = {
    Standing.TWO_BEHIND: "you are two or more 20s behind",
    Standing.BEHIND: "you are behind on 20s",
    Standing.BEHIND_OR_LEVEL_WITHOUT_HAMMER: "you are behind on 20s (or level without the hammer)",
    Standing.NOT_AHEAD: "you are level or behind on 20s",
    Standing.NOT_BEHIND: "you are level or ahead on 20s",
    Standing.AHEAD_OR_LEVEL_WITH_HAMMER: "you are ahead on 20s (or level with the hammer)",
    Standing.AHEAD: "you are ahead on 20s",
    Standing.TWO_AHEAD: "you are two or more 20s ahead",
}
_LAST_DISCS = {
    1: "this is your side's last shot",
    2: "your side is down to two shots",
    3: "your side is down to three shots",
}
_QUADRANTS = {
    ("near",): "on the near side",
    ("far",): "on the far side",
    ("left",): "to your left",
    ("right",): "to your right",
    ("left", "right"): "to your left or right",
}
_RINGS = {
    (15,): "in the 15",
    (10,): "in the 10",
    (5,): "in the 5",
    (15, 10): "in the 15 or 10",
    (10, 5): "outside the 15",
}


def tactic_name(tactic: Tactic) -> str:
    """Return the name of a tactic against their discs, such as `Take out and hide`."""
    return _NAMES[tactic]


def score_words(score: Score, rules: Rules) -> str:
    """Return a score as a heading, such as `Two 20s behind, your hammer`."""
    lead = score.twenties_lead
    hammer = "your hammer" if score.has_hammer else "their hammer"
    if rules.by_difference:
        return f"Any score, {hammer}"
    if not lead:
        return f"Level on 20s, {hammer}"
    size = ("One 20", "Two 20s", "Three 20s")[abs(lead) - 1]
    return f"{size} {'ahead' if lead > 0 else 'behind'}, {hammer}"


def rule_phrases(rules: RulesOfThumb) -> list[tuple[str, str]]:
    """Return when each rule applies and what it plays, in the order in which they are tried."""
    last_shot = "count the score, and play the surest shot that wins, or failing that ties"
    phrases = [("On the round's last shot", _MOST_POINTS if rules.by_difference else last_shot)]
    for rule in rules.on_an_open_board:
        conditions = ["they have no disc on the board", *map(_clause_words, rule.clauses)]
        phrases.append((f"If {' and '.join(conditions)}", _ON_AN_OPEN_BOARD[rule.tactic]))
    for rule in rules.against_discs:
        when = f"If {' and '.join(map(_clause_words, rule.clauses))}"
        phrases.append((when if rule.clauses else "Otherwise", _AGAINST_DISCS[rule.tactic]))
    return phrases


def rule_sentences(rules: RulesOfThumb) -> list[str]:
    """Return a sentence for each rule."""
    return [f"{when}, {play}." for when, play in rule_phrases(rules)]


def _clause_words(clause: Clause) -> str:
    match clause:
        case Standing():
            return _STANDINGS[clause]
        case Hammer():
            return "you have the hammer" if clause.is_mine else "they have the hammer"
        case LastDiscs():
            return _LAST_DISCS[clause.most]
        case SeveralDiscs():
            return "they have two or more discs on the board"
        case OwnDisc():
            return "you have a disc on the board"
        case LoneHanger():
            return "their only disc hangs over the hole"
        case LoneDisc():
            where = [_RINGS.get(clause.rings), _QUADRANTS.get(clause.quadrants)]
            if not any(where):
                return "they have just one disc on the board"
            return f"their only disc is {' '.join(filter(None, where))}"


def cost_words(found: PlaybookFindings) -> str:
    """Return by how much the rules trail the best play."""
    rules = found.seating.setting.rules
    behind = found.behind_best
    span = span_words(behind.low, behind.high, rules, "")
    return (
        f"These rules trail the computer's best play by {amount_words(behind.rate, rules, '')} "
        f"{unit_words(rules)} (95% interval {span}, n = {behind.n:,} rounds)."
    )


@describe.register
def playbook_words(found: PlaybookFindings) -> str:
    """Return the numbered rules, and what they cost."""
    sentences = enumerate(rule_sentences(found.rules), start=1)
    numbered = [f"{number}. {each}" for number, each in sentences]
    return "\n".join([f"{HOW_TO_READ}.", *numbered, cost_words(found)])


def map_words(found: PlaybookFindings) -> str:
    """Return what the map shows, and how sure it is."""
    spots = min(costs[0].n for costs in found.costs.values())
    return (
        "The plan against their only disc, by where it lies, with you at the bottom. "
        f"It is the best on average over n = {spots:,} spots a zone, early and late in the round. "
        "A close call goes to the simpler plan."
    )
