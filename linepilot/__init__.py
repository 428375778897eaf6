"""Reads a screenshot of a line puzzle, solves it and plays it."""
