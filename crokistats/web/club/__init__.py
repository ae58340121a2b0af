"""A club's folder: its players, their tallies and their games, in the files that the other commands read."""
