"""The interactive boards: one back end, one set of scripts in `static`, and two fronts, `notebook` and `server`."""
