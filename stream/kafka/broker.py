"""Where the Kafka cluster is, how to sign in to it, and what our topics are called there."""

import ssl
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from jadwal.tagger.errors import JadwalError


@dataclass(frozen=True)
class Sasl:
    mechanism: str
    username: str
    password: str = field(repr=False)


@dataclass(frozen=True)
class Tls:
    """Without `ca`, the system's authorities are trusted. `certificate` is the client's own."""

    ca: Path | None = None
    certificate: Path | None = None
    key: Path | None = None

    def context(self) -> ssl.SSLContext:
        try:
            context = ssl.create_default_context(cafile=self.ca)
            if self.certificate:
                context.load_cert_chain(self.certificate, self.key)
        except ssl.SSLError as error:
            files = ", ".join(str(file) for file in (self.ca, self.certificate, self.key) if file)
            raise JadwalError(f"cannot use {files} for TLS ({error}); give PEM files") from None
        return context


@dataclass(frozen=True)
class Broker:
    """`servers` is `host:port`, or several of them with commas between."""

    servers: str
    prefix: str = "jadwal"
    tls: Tls | None = None
    sasl: Sasl | None = None

    def named(self, name: str) -> str:
        """The full name of one of our topics, consumer groups or transactional ids."""
        return f"{self.prefix}.{name}"

    def client_settings(self) -> dict[str, Any]:
        """The keyword arguments that connect any aiokafka client."""
        transport = "SSL" if self.tls else "PLAINTEXT"
        settings: dict[str, Any] = {
            "bootstrap_servers": self.servers.split(","),
            "client_id": self.prefix,
            "security_protocol": f"SASL_{transport}" if self.sasl else transport,
            "ssl_context": self.tls.context() if self.tls else None,
        }
        if self.sasl:
            settings["sasl_mechanism"] = self.sasl.mechanism
            settings["sasl_plain_username"] = self.sasl.username
            settings["sasl_plain_password"] = self.sasl.password
        return settings
