"""The playbook's one page: the rules of thumb, what they cost, and the map."""

from crokistats.coaching.blocks import Block, Document, Paragraph, Picture, Pictures, Section, Table
from crokistats.game.rules import Rules
from crokistats.plots.strategy.playbook import key_line, lead_svg
from crokistats.strategy.playbook.findings import PlaybookFindings
from crokistats.text import sentence
from crokistats.words.game.shots import board_source_words
from crokistats.words.players import title_words
from crokistats.words.strategy.playbook import (
    HOW_TO_READ,
    cost_words,
    hammer_words,
    lead_words,
    map_words,
    rule_phrases,
    tactic_name,
)

_MOST_LEAD = 1  # that the page has room for
_HAMMERS = (True, False)


def playbook_page(found: PlaybookFindings, title: str) -> Document:
    """Return the page. Its one section has a page of its own, so it is made to fit."""
    seating = found.seating
    setting = seating.setting
    leads = [lead for lead in found.leads if abs(lead) <= _MOST_LEAD]
    key = "; ".join(map(key_line, found.tactics_shown(leads, _HAMMERS)))
    maps = Pictures(
        [Picture(lead_svg(found, lead), _maps_in_words(found, lead)) for lead in leads],
        title="Where the best plan changes",
        opening=map_words(found),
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


def _maps_in_words(found: PlaybookFindings, lead: int) -> str:
    """Return the text alternative of one lead's maps."""
    sentences = [f"{lead_words(lead)}."]
    for has_hammer in _HAMMERS:
        advised = found.advised(lead, has_hammer).items()
        plans = "; ".join(f"{zone}, {tactic_name(tactic).lower()}" for zone, tactic in advised)
        if plans:
            sentences.append(f"{hammer_words(has_hammer)}: {plans}.")
    return " ".join(sentences)
