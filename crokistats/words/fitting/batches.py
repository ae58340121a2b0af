"""How many of each kind of shot a player has recorded."""

from collections.abc import Callable

from crokistats.fitting.player.batches import Batch, Batches, BatchKind, added

Naming = Callable[[BatchKind], str]  # gives a kind's shots as a sentence counts them


def batches_words(batches: Batches, named: Naming = str) -> str:
    """Return how many of each kind of shot were made."""
    totals = [_total_words(added(alike), named(kind)) for kind, alike in batches.by_kind.items()]
    return "; ".join(totals)


def _total_words(total: Batch, shots: str) -> str:
    phrases = [f"{total.made:,} of {total.attempts:,} {shots}"]
    if total.rests:
        phrases.append(f"with where {len(total.rests):,} of the misses stopped")
    if total.strokes:
        phrases.append(f"with the aim and weight of {len(total.strokes):,} measured")
    return ", ".join(phrases)
