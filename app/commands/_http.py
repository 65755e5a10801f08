"""The options of a command that serves HTTP."""

import functools
from collections.abc import Callable
from typing import Any

import click

from jadwal.commands._options import option
from jadwal.stream.address import DEFAULT_PORTS, Address


def http_options(name: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Add `--host` and `--port`, which reach the command called `name` as `address`."""
    default = DEFAULT_PORTS[name]

    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        @option("--host", default="127.0.0.1", help="The address to serve HTTP on.")
        @option(
            "--port",
            type=click.IntRange(0, 65535),
            metavar="PORT",
            show_default=f"{default}, or the next free one",
            help="The port to serve HTTP on.",
        )
        @functools.wraps(command)
        def with_address(host: str, port: int | None, **others: Any) -> Any:
            address = Address(host, default, exact=False) if port is None else Address(host, port)
            return command(address=address, **others)

        return with_address

    return decorate
