"""crokistats positions"""

from crokistats.cli import options, outputs
from crokistats.game.notation import named_positions


def positions(as_json: options.Json = False) -> None:
    """List the named positions, and what each teaches."""
    named = named_positions()
    lines = [f"{name}  ({entry.discs or 'no discs'})\n    {entry.teaches}" for name, entry in named.items()]
    outputs.report(as_json, {"positions": [{"name": name, **entry._asdict()} for name, entry in named.items()]}, lines)
