"""Playing level after level."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

from actuator.device import Style
from linepilot.api.arguments import PictureSource, check_choice, check_count, checked_settings
from linepilot.errors import InputError, UnsolvedError, missing_libraries_explained
from solver.puzzle import Cover, Game
from solver.solve import DEFAULT_TIMEOUT

if TYPE_CHECKING:
    from linepilot.live.devices import OnDesktop, OverAdb
    from linepilot.live.settings import Next


@missing_libraries_explained()
def play(
    *,
    adb: bool | str = False,
    screen: bool | str | tuple[int, int, int, int] = False,
    levels: int | None = None,
    next: tuple[float, float] | Sequence[PictureSource] | None = None,
    style: Style | None = None,
    dry_run: bool = False,
    output: str | os.PathLike[str] = ".",
    report: Callable[[str], object] | None = None,
    game: Game | None = None,
    cover: Cover | None = None,
    timeout: float = DEFAULT_TIMEOUT,
) -> int:
    """Play as `linepilot play` does, and return how many levels were won.

    `adb` is True or a serial. `screen` is True, a window's title or `(x, y, width, height)`.
    Raises `UnsolvedError` at the first level that is not won.
    """
    from linepilot.live import loop
    from linepilot.live.devices import connect
    from linepilot.live.news import News, Played
    from linepilot.live.settings import Settings

    check_count("levels", levels, least=1)
    check_choice("style", style, get_args(Style))
    checked_settings(game, cover, timeout)
    settings = Settings(levels, _next(next), dry_run, game, cover, timeout, Path(output))

    def tell(news: News) -> None:
        if report:
            report(str(news))
        if isinstance(news, Played) and news.outcome == "not won":
            raise UnsolvedError(str(news))

    with connect(_target(adb, screen), style, tell) as device:
        return loop.play(device, settings, tell).won


def _target(adb: object, screen: object) -> OverAdb | OnDesktop:
    from actuator.desktop.region import Region
    from linepilot.live.devices import OnDesktop, OverAdb

    match adb or None, screen or None:
        case True, None:
            return OverAdb()
        case str(serial), None:
            return OverAdb(serial)
        case None, True:
            return OnDesktop()
        case None, str(title):
            return OnDesktop(title)
        case None, (int(x), int(y), int(width), int(height)) if width > 0 and height > 0:
            return OnDesktop(Region(x, y, width, height))
    raise InputError(
        "give either adb (True or a serial) or screen (True, a title or (x, y, width, height))"
    )


def _next(way: Any) -> Next | None:
    from linepilot.live.settings import NextPoint, load_buttons

    match way:
        case None:
            return None
        case int() | float() as x, int() | float() as y:
            return NextPoint(x, y)
        case [_, *_]:
            return load_buttons(Path(p) if isinstance(p, str | os.PathLike) else p for p in way)
    raise InputError("next must be a point (x, y), or a list of pictures of buttons")
