"""From shots to tables: outcomes, rates, and the search for the best shot."""
