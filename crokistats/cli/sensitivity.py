"""crokistats sensitivity"""

import crokistats as cs
from crokistats.cli import inputs, options, outputs
from crokistats.text import sentence


def sensitivity(
    position_text: options.PositionText = "open",
    goal: options.GoalText = None,
    places: options.Places = None,
    player: options.PlayerText = None,
    name: options.Name = None,
    out: options.TableOut = None,
    rules: options.RulesName = "tournament",
    doubles: options.Doubles = False,
    board: options.BoardFile = None,
    seed: options.Seed = 0,
    as_json: options.Json = False,
) -> None:
    """Say whether the best shot changes on a slower or faster board, or with deader or livelier pegs."""
    from crokistats.analysis.objectives import as_goal
    from crokistats.analysis.sensitivity import AS_GIVEN, other_boards
    from crokistats.analysis.statistics.intervals import estimate_in
    from crokistats.words.numbers import estimate_words, range_words, value_words

    setting = inputs.read_setting(board, rules, doubles, seed)
    position = cs.Position.parse(position_text, setting["board"])
    wanted = as_goal(goal or inputs.default_goal(position))
    starts = [inputs.read_place(place, setting["rules"]) for place in places or ()]
    who = inputs.read_who(player, name)
    outputs.check_out(out, (outputs.TABLE,), keep=[player])

    table = cs.sensitivity(position, who.player(setting["board"]), wanted.text, starts or None, **setting)
    lines = [f"{outputs.heading(position, who.words, setting)}. {sentence(wanted.words)}:"]
    for label, other in other_boards(setting["board"]).items():
        row = table.loc[label].to_dict()
        constants = f"friction {other.friction:.3g}, peg bounce {other.peg_restitution:.2f}"
        lines.append(f"\n{sentence(label)} ({constants}): {estimate_words(estimate_in(table, label), wanted)}.")
        if label == AS_GIVEN or row["changes"]:
            lines.append(f"  {outputs.shot_in(table, label).describe(position, board=other)}")
        if label != AS_GIVEN:
            usual = (
                f"{value_words(row['usual_rate'], wanted)} ({range_words(row['usual_low'], row['usual_high'], wanted)})"
            )
            lines.append(f"  The usual shot {'falls to' if row['changes'] else 'will do, at'} {usual}.")
    changed = ", ".join(table.index[table["changes"]])
    lines.append(
        f"\nThe best choice changes with: {changed}." if changed else "\nThe best choice is the same on all five."
    )
    outputs.write_out(out, table)
    outputs.report(
        as_json, {"position": str(position), "goal": wanted.text, "table": outputs.records(table)}, lines, out
    )
