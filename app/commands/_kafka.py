"""The options of a command that talks to Kafka."""

import functools
import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from jadwal.commands._options import option
from jadwal.stream.kafka.broker import Broker, Sasl, Tls

PEM = {"type": click.Path(exists=True, dir_okay=False, path_type=Path), "metavar": "PEM"}
MECHANISMS = click.Choice(["PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512"], case_sensitive=False)
SERVER = re.compile(r"(?:kafka://)?((?:[\w.-]+|\[[0-9a-fA-F:.]+\])(?::(\d{1,5}))?)")


def broker_options(required: bool = True) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Add `--broker` and its fellows, which reach the command as one `broker`, or as None."""

    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        @option(
            "--broker",
            required=required,
            callback=_servers,
            metavar="HOST:PORT",
            help="A Kafka broker, or several with commas between.",
        )
        @option("--prefix", default="jadwal", callback=_prefix, help="Of topics and groups.")
        @option("--tls", is_flag=True, help="Reach the broker over TLS.")
        @option("--tls-ca", **PEM, help="Use TLS, and trust this authority alone.")
        @option("--tls-cert", **PEM, help="Use TLS, and show this client certificate.")
        @option("--tls-key", **PEM, help="The key of --tls-cert, if it is in a file of its own.")
        @option(
            "--sasl",
            type=MECHANISMS,
            help="Sign in with JADWAL_SASL_USERNAME and JADWAL_SASL_PASSWORD.",
        )
        @functools.wraps(command)
        def with_broker(
            broker: str | None, prefix: str, tls: bool, sasl: str | None, **others: Any
        ) -> Any:
            files = [others.pop(name) for name in ("tls_ca", "tls_cert", "tls_key")]
            if broker is None:
                return command(broker=None, **others)
            secured = Tls(*files) if tls or any(files) else None
            return command(broker=Broker(broker, prefix, secured, _sasl(sasl)), **others)

        return with_broker

    return decorate


def _servers(_context: click.Context, _option: click.Parameter, value: str | None) -> str | None:
    if value is None:
        return None
    servers = []
    for server in value.split(","):
        match = SERVER.fullmatch(server.strip())
        if not match or int(match[2] or 0) > 65535:
            raise click.BadParameter("give HOST:PORT, such as localhost:9092")
        servers.append(match[1])
    return ",".join(servers)


def _prefix(_context: click.Context, _option: click.Parameter, value: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9._-]{1,180}", value):
        raise click.BadParameter("a topic's name has only Latin letters, digits, '.', '_' and '-'")
    return value


def _sasl(mechanism: str | None) -> Sasl | None:
    if mechanism is None:
        return None
    try:
        username, password = os.environ["JADWAL_SASL_USERNAME"], os.environ["JADWAL_SASL_PASSWORD"]
    except KeyError as error:
        raise click.UsageError(f"--sasl needs the variable {error.args[0]}") from None
    return Sasl(mechanism, username, password)
