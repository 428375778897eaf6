"""Whole commands, against a Python process that only imports OpenCV and decodes the picture.

Usage: python -m benchmarks.startup [SCREENSHOT...]
"""

from __future__ import annotations

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from PIL import Image

ROUNDS = 15
PHONE = 1080, 2340
SAMPLES = Path(__file__).resolve().parent.parent / "fixtures" / "samples"


def at_phone_size(sample: Path, folder: Path) -> Path:
    """The bundled samples are kept small; a phone's screenshot is not."""
    with Image.open(sample) as small:
        screen = Image.new("RGB", PHONE, small.convert("RGB").getpixel((0, small.height - 1)))
        screen.paste(small.resize((PHONE[0], small.height * PHONE[0] // small.width)))
    screen.save(folder / sample.name)
    return folder / sample.name


def seconds(arguments: list[str]) -> float:
    began = time.perf_counter()
    subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - began


def compare(picture: Path) -> str:
    baseline = ["-c", "import sys, cv2; cv2.imread(sys.argv[1])", str(picture)]
    ours = ["-m", "linepilot", "solve", str(picture)]
    # In turns, so that a busy spell on the machine slows both alike.
    rounds = [(seconds(baseline), seconds(ours)) for _ in range(ROUNDS)]
    floor, whole = (statistics.median(times) for times in zip(*rounds, strict=True))
    return f"| {picture.name} | {floor * 1000:.0f} | {whole * 1000:.0f} | {whole / floor:.2f} |"


def main() -> None:
    print("| Screenshot | Baseline, ms | `solve`, ms | Ratio |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        pictures = [Path(name) for name in sys.argv[1:]] or [
            at_phone_size(SAMPLES / name, Path(folder)) for name in ("link.png", "fill.png")
        ]
        for picture in pictures:
            print(compare(picture), flush=True)


if __name__ == "__main__":
    main()
