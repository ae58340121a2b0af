"""A board's constants from a stopwatch and a tape, or from film."""
