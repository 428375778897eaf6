"""From a picture to a reading of its board, and from a solution to an overlay."""
