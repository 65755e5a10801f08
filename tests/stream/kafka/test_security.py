from dataclasses import replace

import pytest

from jadwal.stream.kafka import clients
from jadwal.stream.kafka.broker import Broker, Sasl, Tls
from jadwal.stream.kafka.topics import ensure_topics
from jadwal.tagger.errors import JadwalError
from tests import topics
from tests.kafka_node import PASSWORD, USER

PLAIN = Sasl("PLAIN", USER, PASSWORD)


async def test_a_worker_signs_in_over_tls_with_secrets_from_the_environment(own_kafka, spawn):
    broker = Broker(own_kafka.address, "signed-in")
    await topics.write(broker, "posts", [{"id": "1", "text": "مصر"}])
    worker = spawn(
        *("worker", "--port", 0, "--tls-ca", own_kafka.certificate, "--sasl", "scram-sha-512"),
        broker=replace(broker, servers=own_kafka.addresses["SASL_SSL"]),
        env={"JADWAL_SASL_USERNAME": USER, "JADWAL_SASL_PASSWORD": PASSWORD},
    )
    [event] = await topics.read_json(broker, "entities", at_least=1)
    assert event["id"] == "1"
    assert PASSWORD not in worker.log


@pytest.mark.parametrize(
    ("protocol", "tls", "sasl"), [("SSL", True, None), ("SASL_PLAINTEXT", False, PLAIN)]
)
async def test_tls_and_sasl_also_work_alone(own_kafka, protocol, tls, sasl):
    trust = Tls(own_kafka.certificate) if tls else None
    broker = Broker(own_kafka.addresses[protocol], "alone", trust, sasl)
    assert await ensure_topics(broker, "models") == {"models": 1}


@pytest.mark.parametrize(
    ("protocol", "settings", "cause"),
    [
        ("SASL_PLAINTEXT", {"sasl": replace(PLAIN, password="wrong")}, "username or password"),
        ("SASL_PLAINTEXT", {"sasl": replace(PLAIN, mechanism="SCRAM-SHA-256")}, "SCRAM-SHA-256"),
        ("SASL_PLAINTEXT", {}, "--sasl"),
        ("SSL", {"tls": Tls()}, "certificate is not trusted"),
        ("SSL", {}, "--tls"),
        ("PLAINTEXT", {"tls": Tls()}, "--tls"),
    ],
)
async def test_a_refusal_names_its_cause(own_kafka, protocol, settings, cause):
    with pytest.raises(clients.BrokerError, match=cause):
        await ensure_topics(Broker(own_kafka.addresses[protocol], **settings), "models")


async def test_a_client_certificate_is_shown_to_a_broker_that_asks(own_kafka):
    address, certificate = own_kafka.addresses["MUTUAL"], own_kafka.certificate
    with pytest.raises(clients.BrokerError, match="--tls"):
        await ensure_topics(Broker(address, "mutual", Tls(certificate)), "models")
    broker = Broker(address, "mutual", Tls(certificate, certificate, own_kafka.key))
    assert await ensure_topics(broker, "models") == {"models": 1}


def test_a_file_that_is_no_certificate_is_named(tmp_path):
    (tmp_path / "ca.pem").write_text("not a certificate")
    with pytest.raises(JadwalError, match=r"ca\.pem"):
        Tls(tmp_path / "ca.pem").context()


def test_the_password_is_not_in_the_settings_repr():
    assert PASSWORD not in repr(Broker("localhost:9092", sasl=PLAIN))
