"""Fixtures that many tests share: Apache Kafka, and the `jadwal` command as a process."""

import asyncio
import os
import uuid

import pytest

from jadwal.stream.kafka.broker import Broker
from tests import kafka_node, topics
from tests.processes import Process
from tests.tools import require


@pytest.fixture(scope="session")
def kafka_address(tmp_path_factory):
    """The broker that `JADWAL_TEST_BROKER` names, or else one started for the session."""
    if address := os.environ.get("JADWAL_TEST_BROKER"):
        yield address
        return
    require("java")
    require("mvn")
    with kafka_node.KafkaNode(tmp_path_factory.mktemp("kafka")) as node:
        yield node.address


@pytest.fixture
def broker(kafka_address):
    """The shared broker, under a prefix of this test's own."""
    broker = Broker(kafka_address, f"test-{uuid.uuid4().hex[:10]}")
    yield broker
    asyncio.run(topics.delete_all(broker))


@pytest.fixture(scope="session")
def own_kafka(tmp_path_factory):
    """A second broker, with TLS and SASL, that a test may restart. Leave it running."""
    require("java")
    require("mvn")
    require("openssl")
    with kafka_node.KafkaNode(tmp_path_factory.mktemp("own-kafka"), secure=True) as node:
        yield node


@pytest.fixture
def spawn(tmp_path_factory):
    """Start `jadwal ARGUMENTS…` as a `Process`, which is killed when the test ends."""
    processes = []

    def start(*arguments, **settings):
        processes.append(Process(tmp_path_factory.mktemp("process"), *arguments, **settings))
        return processes[-1]

    yield start
    for process in processes:
        process.kill()
        process.wait()
        print(*process.args, "\n", process.log[-4000:])
