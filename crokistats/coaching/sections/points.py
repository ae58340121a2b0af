"""Where the points go against the opponent, by the kind of shot."""

from crokistats.analysis.intervals import Estimate
from crokistats.coaching import pricing
from crokistats.coaching.blocks import Paragraph, Section, Table
from crokistats.coaching.brief import Brief
from crokistats.coaching.prices import price_words, unit_words

_KINDS = {
    "An open board": (pricing.OPEN,),
    "Their disc in the 15": (pricing.CENTRE,),
    "Their disc on your side": (pricing.NEAR,),
    "Their disc on the far side": (pricing.FAR,),
    "All shots": pricing.EVERY_SHOT,
}


def section(brief: Brief) -> Section:
    replays, rules = brief.replays, brief.terms.rules
    unit, each = unit_words(rules), "game" if rules.game_rounds else "round"
    rows = []
    for words, boards in _KINDS.items():
        gain, low, high, n = replays.gain(brief.rivals_hand, boards)
        rows.append([words, f"{replays.shots(boards):.1f}", price_words(Estimate(-gain, -high, -low, n), rules)])
    if rules.scoring == "difference":
        result = f"your score less theirs is {price_words(replays.result, rules)} {unit}"
    else:
        whole = 2 * pricing.rounds_counted(rules)
        result = f"you take {price_words(replays.result, rules, sign='')} of the {whole} points of a {each}"
    opening = (
        f"Against {brief.rival_words}, {result}. The table sets each of your shots beside the same shot from their "
        "hand. A minus is where you lose points to them."
    )
    note = f"In brackets: 95% intervals, from {replays.points.size:,} simulated rounds, half with the hammer."
    if not brief.pupil.knows("aim_sd"):
        note += " How this divides is assumed, from a typical player at your rate."
    table = Table("By what you shoot at", ["", f"Shots a {each}", f"You less them, in {unit}"], rows)
    return Section("Where your points go", [Paragraph(opening), table, Paragraph(note, small=True)])
