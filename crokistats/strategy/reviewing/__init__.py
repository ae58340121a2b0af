"""The steps of a review of recorded rounds."""
