"""`linepilot annotate`."""

from __future__ import annotations

from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

import click

from linepilot.cli.arguments import gather, input_arguments
from linepilot.cli.batch import in_order
from linepilot.cli.group import exit_status
from linepilot.cli.naming import FORMATS, destinations
from linepilot.cli.options import puzzle_options
from linepilot.cli.report import print_remark
from linepilot.cli.terminal import say
from linepilot.cli.viewer import show
from linepilot.errors import OutputError
from linepilot.files import write_atomically
from linepilot.inputs import Task
from linepilot.outcome import Outcome
from linepilot.work import Settings
from solver.puzzle import Cover, Game
from vision.reading import Pixels


@click.command(
    short_help="Draw the solution over screenshots.",
    epilog="""\b
Examples:
  linepilot annotate shot.png                  writes shot-solved.png
  linepilot annotate shot.png --hint 2 --show
  linepilot annotate shot.png -o drawing.gif
  linepilot annotate screenshots/ -o answers/
""",
)
@input_arguments
@click.option(
    "-o",
    "--output",
    type=click.Path(readable=False),
    metavar="FILE_OR_FOLDER",
    help="Where to write; a .gif is animated.  [default: beside the input, under a new name]",
)
@click.option(
    "--hint",
    type=click.IntRange(min=0),
    metavar="N",
    help="Draw only N paths (link) or the first N steps (fill).",
)
@click.option("--debug", is_flag=True, help="Draw what was seen instead, even if reading failed.")
@click.option("--show", "shown", is_flag=True, help="Open the picture when it is written.")
@puzzle_options
def annotate(
    inputs: tuple[str, ...],
    clipboard: bool,
    output: str | None,
    hint: int | None,
    debug: bool,
    shown: bool,
    game: Game | None,
    cover: Cover | None,
    timeout: float,
) -> None:
    """Draw the solution over a copy of each INPUT, and print the copy's name.

    An INPUT is a screenshot, a folder of them, a wildcard, or - for standard input. A typed puzzle
    is drawn on a plain board.
    """
    tasks = gather(inputs, clipboard, game)
    files = destinations(tasks, output, "debug" if debug else "solved" if hint is None else "hint")
    jobs = list(zip(tasks, files, strict=True))
    work = partial(_annotate, settings=Settings(game, cover, timeout), hint=hint, debug=debug)
    statuses = set()
    with closing(in_order(work, jobs)) as outcomes:
        for (task, file), outcome in zip(jobs, outcomes, strict=True):
            statuses.add(outcome.status)
            print_remark(task, outcome)
            if outcome.saved:
                say(str(file))
                if shown:
                    show(file)
    raise click.exceptions.Exit(exit_status(statuses))


def _annotate(job: tuple[Task, Path], settings: Settings, hint: int | None, debug: bool) -> Outcome:
    from linepilot.drawing import draw_answer, draw_what_was_read
    from vision.picture import PictureError, encode
    from vision.render.animation import animate
    from vision.render.overlay import draw_solution

    task, file = job
    file_format = FORMATS[file.suffix.lower()]
    drawing: Pixels | bytes | None
    if debug:
        outcome, drawing = draw_what_was_read(task, settings)
    elif file_format == "GIF":
        outcome, drawing = draw_answer(task, settings, partial(animate, hint=hint))
    else:
        outcome, drawing = draw_answer(task, settings, partial(draw_solution, hint=hint))
    if drawing is None:
        return outcome
    try:
        data = drawing if isinstance(drawing, bytes) else encode(drawing, file_format)
    except PictureError as error:
        raise OutputError(f"cannot write {file}: {error}") from error
    write_atomically(file, data)
    return replace(outcome, saved=True)
