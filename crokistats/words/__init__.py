"""The sentences that describe results. A result calls them late, as it does its plot."""
