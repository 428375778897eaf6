"""Devices that capture a frame and drag a stroke. Knows no puzzles."""
