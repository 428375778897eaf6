"""Linepilot's other packages have common names, which a user's own file can take."""

import os
from importlib.util import find_spec

_PACKAGES = "actuator", "solver", "vision"


def check_not_shadowed() -> None:
    # `os.path`, as `pathlib` takes a while to import, and Ctrl-C cannot be caught yet.
    home = os.path.realpath(f"{__file__}/../..")
    for name in _PACKAGES:
        spec = find_spec(name)
        theirs = spec.origin if spec else None
        if theirs and os.path.realpath(f"{theirs}/..") != f"{home}{os.sep}{name}":
            raise ImportError(
                f"{theirs} hides Linepilot's own package {name!r}. "
                f"Rename it, say to my_{name}, or move it off Python's path."
            )
