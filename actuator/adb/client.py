"""Running the adb program. Its own environment variables pass through untouched."""

from __future__ import annotations

import shutil
import subprocess
from dataclasses import dataclass

from actuator.adb import trouble
from actuator.device import DeviceError

PATIENCE = 15.0  # seconds; a tablet's capture over Wi-Fi takes a few


@dataclass(frozen=True)
class Adb:
    """adb, aimed at one serial or, without one, at the only device."""

    serial: str | None = None
    patience: float = PATIENCE

    def command(self, *arguments: str) -> list[str]:
        program = shutil.which("adb")
        if program is None:
            raise DeviceError(trouble.NO_ADB)
        return [program, *(("-s", self.serial) if self.serial else ()), *arguments]

    def run(self, *arguments: str) -> bytes:
        """The standard output of one adb command."""
        try:
            done = subprocess.run(
                self.command(*arguments),
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=self.patience,
                start_new_session=True,  # Ctrl-C is ours to handle
            )
        except subprocess.TimeoutExpired:
            raise trouble.hung(arguments[-1], self.patience) from None
        except OSError as error:
            raise DeviceError(f"adb cannot be run: {error.strerror}. Install it again.") from error
        if done.returncode:
            raise trouble.explain((done.stderr or done.stdout).decode(errors="replace"))
        return done.stdout
