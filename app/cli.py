"""The `jadwal` command: it finds the subcommands, and turns failures into one line."""

import importlib
import logging
import os
import pkgutil
import sys
from typing import NoReturn

import click

from jadwal import commands
from jadwal.tagger.errors import JadwalError


class Commands(click.Group):
    """Loads `jadwal.commands.NAME.command` when it is asked for."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        modules = pkgutil.iter_modules(commands.__path__)
        return [module.name for module in modules if not module.name.startswith("_")]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(f"jadwal.commands.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            _leave_closed_pipe()
        except JadwalError as error:
            raise click.ClickException(str(error)) from None
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(f"{place}{error.strerror or error}") from None


def _leave_closed_pipe() -> NoReturn:
    # Python flushes standard output as it exits, which would fail on the pipe a second time.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    sys.exit(0)


@click.group("jadwal", cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="jadwal")
def main() -> None:
    """Find the people, places and organisations in Arabic posts and news."""
    logging.basicConfig(format="%(message)s", level=logging.WARNING)
    logging.getLogger("jadwal").setLevel(logging.INFO)
