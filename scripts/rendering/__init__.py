"""Invented photos and films of boards, with exact answers, for training, tuning and testing the camera."""
