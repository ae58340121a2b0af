"""The steps of `advise`: `planning` finds shots, `plans` names them, and `table` measures the few that are offered."""
