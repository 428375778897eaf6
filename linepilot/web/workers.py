"""Runs jobs in other processes, so that a long search holds up no request and can be ended."""

from __future__ import annotations

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from anyio import BrokenWorkerProcess, CapacityLimiter, to_process

from linepilot.errors import LinepilotError, explain_fault, missing_libraries_explained

WORKERS = 4  # processes, each started when it is first needed
MOST_REQUESTS = 12  # being uploaded, waiting or being solved

Returned = TypeVar("Returned")


class BusyError(Exception):
    """The queue is full."""


class Workers:
    def __init__(self) -> None:
        self._limiter = CapacityLimiter(WORKERS)
        self._requests = 0

    @contextmanager
    def place_in_queue(self) -> Iterator[None]:
        """Taken before the upload is read, so that it also bounds the memory that uploads use."""
        if self._requests >= MOST_REQUESTS:
            raise BusyError
        self._requests += 1
        try:
            yield
        finally:
            self._requests -= 1

    async def run(self, job: Callable[[], Returned]) -> Returned:
        """Cancelling this ends the job's process. A job raises only `LinepilotError`."""
        try:
            return await to_process.run_sync(_run, job, cancellable=True, limiter=self._limiter)
        except BrokenWorkerProcess as error:
            raise LinepilotError(
                "the process that read it was ended, perhaps for lack of memory; crop or shrink it"
            ) from error


def _run(job: Callable[[], Returned]) -> Returned:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to act on
    try:
        with missing_libraries_explained():
            return job()
    except LinepilotError:
        raise
    except Exception as error:
        raise LinepilotError(explain_fault(error)) from None
