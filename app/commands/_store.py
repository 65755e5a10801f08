"""The options of a command that works on a model store."""

import functools
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from jadwal.commands._kafka import broker_options
from jadwal.commands._options import option
from jadwal.stream.kafka.broker import Broker

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]


def store_options(creates: bool = False, needs_broker: bool = False) -> Decorator:
    """Add `--models` and the broker's options, which reach the command as one `place`."""

    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        @option(
            "--models",
            type=click.Path(file_okay=False, path_type=Path),
            metavar="DIR",
            help="The model store. With --broker, it may be left out: the topics hold it all.",
        )
        @broker_options(required=needs_broker)
        @functools.wraps(command)
        def with_place(models: Path | None, broker: Broker | None, **others: Any) -> Any:
            from jadwal.stream.place import Place
            from jadwal.tagger.adaptation.store import Store

            if models is None and broker is None:
                raise click.UsageError("name a store with --models, or a broker with --broker")
            with tempfile.TemporaryDirectory(prefix="jadwal-store-") as scratch:
                folder = models or Path(scratch)
                store = Store.create(folder) if creates or broker else Store(folder)
                return command(place=Place(store, broker), **others)

        return with_place

    return decorate
