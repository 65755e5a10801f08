"""One real Apache Kafka node on loopback. `python -m tests.kafka_node DIR` runs one by hand."""

import socket
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from tests.waiting import wait_until

VERSION = "4.1.1"
USER, PASSWORD = "desk", "a test password"

POM = f"""<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>jadwal</groupId><artifactId>test-broker</artifactId><version>1</version>
  <dependencies>
    <dependency>
      <groupId>org.apache.kafka</groupId><artifactId>kafka_2.13</artifactId>
      <version>{VERSION}</version>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId><artifactId>slf4j-simple</artifactId><version>1.7.36</version>
    </dependency>
  </dependencies>
</project>"""


def fetch_jars():
    """The folder of the broker's jars, which Maven fetches once into the user's cache."""
    jars = user_cache_path("jadwal-tests", ensure_exists=True) / f"kafka-{VERSION}"
    with FileLock(f"{jars}.lock"):
        if not jars.exists():
            with tempfile.TemporaryDirectory(dir=jars.parent) as folder:
                Path(folder, "pom.xml").write_text(POM)
                goal = ["dependency:copy-dependencies", "-DoutputDirectory=jars"]
                subprocess.run(["mvn", "--quiet", "--batch-mode", *goal], cwd=folder, check=True)
                Path(folder, "jars").rename(jars)
    return jars


def free_ports(count):
    with ExitStack() as stack:
        sockets = [
            stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)
        ]
        return [each.getsockname()[1] for each in sockets]


class KafkaNode:
    """A broker and controller in one process. Its data and ports survive `stop` and `start`.

    `addresses` has one for each security protocol; with `secure` they include TLS and SASL, for
    `USER`, `PASSWORD` and the self-signed `certificate`. `MUTUAL` is TLS that asks the client to
    show that same certificate, with its `key`.
    """

    def __init__(self, folder, secure=False):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.certificate, self.key = self.folder / "broker.pem", self.folder / "broker.key"
        names = ["CONTROLLER", "PLAINTEXT"]
        names += ["SSL", "SASL_PLAINTEXT", "SASL_SSL", "MUTUAL"] if secure else []
        ports = free_ports(len(names))
        self.addresses = {n: f"127.0.0.1:{port}" for n, port in zip(names, ports, strict=True)}
        self.address = self.addresses["PLAINTEXT"]
        self.process = None
        self._properties = self.folder / "server.properties"
        settings = self._settings() | (self._security() if secure else {})
        self._properties.write_text("".join(f"{k}={v}\n" for k, v in settings.items()))
        storage = ["kafka.tools.StorageTool", "format", "--cluster-id", "amFkd2FsLXRlc3Qtbm9kZQ"]
        storage += ["--add-scram", f"SCRAM-SHA-512=[name={USER},password={PASSWORD}]"]
        if self._java(*storage, "--config", self._properties).wait():
            raise RuntimeError(self._log())

    def start(self):
        starts = self._log().count("Kafka Server started")
        self.process = self._java("kafka.Kafka", self._properties)

        def started():
            if self.process.poll() is not None:
                raise RuntimeError(self._log()[-4000:])
            return self._log().count("Kafka Server started") > starts

        wait_until(started, seconds=180)

    def stop(self, kill=True):
        """End the broker at once, or with `kill=False` by its orderly shutdown."""
        self.process.kill() if kill else self.process.terminate()
        self.process.wait()

    def restart(self, kill=True):
        self.stop(kill)
        self.start()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    def _settings(self):
        others = {"CONTROLLER": "PLAINTEXT", "MUTUAL": "SSL"}
        protocols = {name: others.get(name, name) for name in self.addresses}
        return {
            "process.roles": "broker,controller",
            "node.id": 1,
            "controller.quorum.voters": f"1@{self.addresses['CONTROLLER']}",
            "controller.listener.names": "CONTROLLER",
            "listeners": ",".join(f"{name}://{at}" for name, at in self.addresses.items()),
            "listener.security.protocol.map": ",".join(f"{n}:{p}" for n, p in protocols.items()),
            "log.dirs": self.folder / "data",
            "auto.create.topics.enable": "false",
            "offsets.topic.replication.factor": 1,
            "offsets.topic.num.partitions": 2,
            "transaction.state.log.replication.factor": 1,
            "transaction.state.log.min.isr": 1,
            "transaction.state.log.num.partitions": 2,
            "group.initial.rebalance.delay.ms": 0,
            # A killed node cannot register again until its old session has run out.
            "broker.session.timeout.ms": 4000,
            "broker.heartbeat.interval.ms": 500,
            "log.cleaner.dedupe.buffer.size": 16 * 2**20,
        }

    def _security(self):
        request = [
            "openssl",
            "req",
            "-x509",
            "-nodes",
            "-newkey",
            "rsa:2048",
            "-subj",
            "/CN=broker",
        ]
        request += ["-addext", "subjectAltName=IP:127.0.0.1"]
        request += ["-keyout", self.key, "-out", self.certificate]
        subprocess.run(request, check=True, capture_output=True)
        keys = self.folder / "keys.pem"
        keys.write_text(self.key.read_text() + self.certificate.read_text())
        modules = "org.apache.kafka.common.security"
        logins = {
            "plain": f'{modules}.plain.PlainLoginModule required user_{USER}="{PASSWORD}";',
            "scram-sha-512": f"{modules}.scram.ScramLoginModule required;",
        }
        return {
            "ssl.keystore.type": "PEM",
            "ssl.keystore.location": keys,
            "ssl.truststore.type": "PEM",
            "ssl.truststore.location": self.certificate,
            "listener.name.mutual.ssl.client.auth": "required",
            "sasl.enabled.mechanisms": "PLAIN,SCRAM-SHA-512",
        } | {
            f"listener.name.{listener}.{mechanism}.sasl.jaas.config": login
            for listener in ("sasl_plaintext", "sasl_ssl")
            for mechanism, login in logins.items()
        }

    def _java(self, *arguments):
        # The quick compiler and the plain collector halve the start on a small machine.
        java = ["java", "-Xmx768m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]
        with (self.folder / "broker.log").open("ab") as log:
            command = [*java, "-cp", fetch_jars() / "*", *arguments]
            return subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log)

    def _log(self):
        return (self.folder / "broker.log").read_text(errors="replace")


if __name__ == "__main__":
    with KafkaNode(sys.argv[1]) as node:
        print(f"JADWAL_TEST_BROKER={node.address}", flush=True)
        node.process.wait()
