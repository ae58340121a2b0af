"""The playbook's one page: the rules of thumb, what they cost, and the map."""

from collections.abc import Sequence

from crokistats.coaching.blocks import Block, Document, Paragraph, Picture, Pictures, Section, Table
from crokistats.game.rules import Rules
from crokistats.plots.strategy.playbook import column_svg, key_line
from crokistats.strategy.playbook.findings import PlaybookFindings, Score
from crokistats.text import sentence
from crokistats.words.game.shots import board_source_words
from crokistats.words.players import title_words
from crokistats.words.strategy.playbook import (
    HOW_TO_READ,
    cost_words,
    map_words,
    rule_phrases,
    score_words,
    tactic_name,
)

_MOST_LEAD = 1  # that the page has room for


def playbook_page(found: PlaybookFindings, title: str) -> Document:
    """Return the page. Its one section has a page of its own, so it is made to fit."""
    seating = found.seating
    setting = seating.setting
    columns = found.scores_shown(_MOST_LEAD)
    key = "; ".join(map(key_line, found.tactics_shown(columns)))
    maps = Pictures(
        [Picture(column_svg(found, each), _maps_in_words(found, each)) for each in columns],
        title="Where the best plan changes",
        opening=f"{map_words(found)} Learn the rules first: the map refines them.",
        closing=f"{key}.",
    )
    basis = (
        f"Simulated under {_scoring_words(setting.rules)}, for the typical hands of such players, "
        "against an opponent who chooses well. To hide is to stop where the next shooter has next "
        f"to no straight shot at your disc. {board_source_words(setting.board)}"
    )
    rows = [
        [f"{number}. {when}", f"{sentence(play)}."]
        for number, (when, play) in enumerate(rule_phrases(found.rules), start=1)
    ]
    blocks: list[Block] = [
        Table(HOW_TO_READ, ["When", "Play"], rows, widths=(53, 47)),
        Paragraph(cost_words(found)),
        maps,
        Paragraph(basis, small=True),
    ]
    section = Section("Rules of thumb", blocks, own_page=True)
    subtitle = sentence(title_words(None, setting, *seating.players[:2]))
    return Document(title, subtitle, [section], is_one_page=True)


def _scoring_words(rules: Rules) -> str:
    scoring = "scoring by difference" if rules.by_difference else "tournament scoring"
    return f"{scoring} with {rules.side_discs} discs a side"


def _maps_in_words(found: PlaybookFindings, scores: Sequence[Score]) -> str:
    """Return the text alternative of some scores' maps."""
    sentences = []
    for score in filter(found.advised, scores):
        advised = found.advised(score).items()
        plans = "; ".join(f"{zone}, {tactic_name(tactic).lower()}" for zone, tactic in advised)
        sentences.append(f"{score_words(score, found.seating.setting.rules)}: {plans}.")
    return " ".join(sentences)
