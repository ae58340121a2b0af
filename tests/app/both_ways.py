"""Work that runs the same natively and within the app, which has no pytest and no pandas."""

import importlib
import json
import sys
import tempfile
from pathlib import Path

from crokistats.engine.scene import Scene, execution_errors, hand_of
from crokistats.web import device


def tags_of(cases):
    """Return the tags of each case's shots, each tried once with its player's error."""
    tags = []
    for key, (position, setting, player, shots) in enumerate(cases):
        hand = hand_of(player)
        errors = execution_errors(hand, key, len(shots))
        tags.append(Scene(position, setting).try_shots(hand, shots, errors, paired=True).bits)
    return tags


def answers_to(requests):
    """Return a new phone's answer to each path and body."""
    with tempfile.TemporaryDirectory() as folder:
        texts = [json.dumps({"path": path, "body": body}) for path, body in requests]
        return [json.loads(device.answer(text, Path(folder, "phone"))) for text in texts]


def platform_after_importing(modules):
    for name in modules:
        importlib.import_module(name)
    return sys.platform
