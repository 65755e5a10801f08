"""Options that several commands share, each of which also reads a `JADWAL_*` variable."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., Any])


def option(flag: str, *names: str, **settings: Any) -> Callable[[Command], Command]:
    """Declare `--some-flag`, with `JADWAL_SOME_FLAG` as its variable."""
    variable = "JADWAL_" + flag.split("/")[0].removeprefix("--").replace("-", "_").upper()
    return click.option(
        flag, *names, envvar=variable, show_envvar=True, **{"show_default": True, **settings}
    )


def model_option(command: Command) -> Command:
    return option(
        "--model",
        type=click.Path(path_type=Path),
        metavar="DIR",
        help="A model or a model store, in place of the shipped model.",
    )(command)


def min_confidence_option(command: Command) -> Command:
    return option(
        "--min-confidence",
        type=click.FloatRange(0, 1),
        default=0.0,
        help="Leave out the entities whose confidence is below this.",
    )(command)
