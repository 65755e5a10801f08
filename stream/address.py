"""Where a process serves HTTP."""

from typing import NamedTuple

#: Each long-running command's first choice. The gaps leave room for more copies on one host.
DEFAULT_PORTS = {
    "run": 8400,
    "demo": 8400,
    "trends": 8420,
    "ingest": 8440,
    "retrain": 8460,
    "worker": 8480,
}


class Address(NamedTuple):
    """Port 0 is any free one. Unless `exact`, a busy port gives way to the next free one."""

    host: str = "127.0.0.1"
    port: int = 0
    exact: bool = True

    def ports(self) -> range:
        return range(self.port, self.port + (1 if self.exact else 200))
