"""From attempts to estimates: intervals, counting and paired comparison."""
