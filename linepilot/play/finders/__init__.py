"""The ways of finding the button that leads to the next level, one for each kind of `--next`."""
