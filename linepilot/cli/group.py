"""What every subcommand has in common: how it is loaded, and how it ends."""

from __future__ import annotations

from importlib import import_module

import click

from linepilot.errors import DeviceError, LinepilotError, UnsolvedError

NOT_SOLVED, BAD_INPUT, DEVICE_TROUBLE, INTERRUPTED = 1, 2, 3, 130


class Commands(click.Group):
    """Imports only the subcommand that runs, and turns our errors into exit statuses."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return ["solve", "annotate", "play", "doctor"]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = getattr(import_module(f"linepilot.cli.{cmd_name}"), cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            ctx.exit(INTERRUPTED)
        except LinepilotError as error:
            click.echo(f"Error: {error}", err=True)
            statuses = {UnsolvedError: NOT_SOLVED, DeviceError: DEVICE_TROUBLE}
            ctx.exit(statuses.get(type(error), BAD_INPUT))
