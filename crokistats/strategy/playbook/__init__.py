"""The steps that make a playbook, which `findings.py` takes in order.

`worths.py` values each of `tactics.py` in many states. `zone_costs.py` makes the table of them, and
`deriving.py` the `rules.py` of thumb.
"""
