"""Getting a frame out of whatever `screencap -p` printed."""

from __future__ import annotations

import io
import re

import numpy as np
from PIL import Image

from actuator.device import Frame

# A terminal turns each LF into CRLF, and two terminals do it twice. PNG's signature shows which.
_SIGNATURE = re.compile(rb"\x89PNG\r(\r*\n)\x1a")


def decode(output: bytes) -> Frame | None:
    """The picture in `output`, after any warning text. None if it is absent or cut short."""
    signature = _SIGNATURE.search(output)
    if signature is None:
        return None
    png = output[signature.start() :].replace(signature[1], b"\n")
    try:
        with Image.open(io.BytesIO(png), formats=["PNG"]) as image:
            return np.asarray(image.convert("RGB"))
    except (OSError, SyntaxError, ValueError):  # Pillow's three words for a damaged file
        return None
