"""A saved player with a summary of the fit beside it, for a later report to compare with."""

import datetime as dt
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from crokistats import storage
from crokistats.errors import InputError, instance, number, whole_number
from crokistats.fitting.posterior import DATA, Posterior
from crokistats.players.player import Player


class Fitted(NamedTuple):
    estimate: float
    low: float
    high: float
    n: int


class Profile(NamedTuple):
    """`decided` holds the parameters that data decided. It is empty for a player that was saved without a fit."""

    player: Player
    name: str
    last_date: dt.date | None
    decided: dict[str, Fitted]


def save_profile(path: str | Path, name: str, table: pd.DataFrame, posterior: Posterior) -> None:
    dates = [batch.date for part in posterior.evidence for batch in part.batches if batch.date is not None]
    summary = {
        "name": name,
        "context": posterior.context,
        "last_date": f"{max(dates):%Y-%m-%d}" if dates else None,
        "parameters": table.round(5).to_dict("index"),
    }
    storage.save(posterior.player, "player", path, fit=summary)


def load_profile(path: str | Path) -> Profile:
    player, summary = Player.load(path), storage.entry(path, "fit")
    if summary is None:
        return Profile(player, "", None, {})
    try:
        last = summary["last_date"] and dt.date.fromisoformat(summary["last_date"])
        decided = {key: _fitted(row) for key, row in summary["parameters"].items() if row["decided_by"] == DATA}
        return Profile(player, instance("name", summary["name"], str, ""), last or None, decided)
    except (AttributeError, KeyError, TypeError, ValueError):
        raise InputError(f"{path}: its 'fit' entry is damaged. Remove that entry, or fit the player again.") from None


def _fitted(row: dict[str, Any]) -> Fitted:
    estimate, low, high = (number(key, row[key], -100, 100) for key in Fitted._fields[:3])
    return Fitted(estimate, low, high, whole_number("n", row["n"], 0, 10**15))
