"""Putting off Ctrl-C and its kin until the finger has lifted."""

from __future__ import annotations

import signal
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

STOP_SIGNALS = tuple(
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
)


@contextmanager
def deferred_signals() -> Iterator[Sequence[int]]:
    """Collect the stop signals that arrive, and deliver the first on the way out.

    A `finally` alone is not enough: SIGTERM skips it, a second Ctrl-C breaks into it, and an
    exception thrown into the middle of a mouse library can leave that library unable to lift.
    """
    pending: list[int] = []
    if threading.current_thread() is not threading.main_thread():
        yield pending  # only the main thread may set handlers
        return
    handlers = {
        number: signal.signal(number, lambda arrived, _frame: pending.append(arrived))
        for number in STOP_SIGNALS
        if signal.getsignal(number) not in (signal.SIG_IGN, None)
    }
    try:
        yield pending
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        if pending:
            signal.raise_signal(pending[0])
