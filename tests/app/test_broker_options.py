import click
import pytest
from click.testing import CliRunner

from jadwal.commands._kafka import broker_options
from jadwal.stream.kafka.broker import Broker, Sasl, Tls


@click.command()
@broker_options(required=False)
def settings(broker):
    return broker


def parse(*arguments, **env):
    return CliRunner().invoke(settings, arguments, env=env, standalone_mode=False)


def test_no_broker_is_none():
    assert parse().return_value is None


def test_servers_may_be_listed_as_people_type_them():
    result = parse("--broker", "kafka://one:9092, two ,[::1]:9093")
    assert result.return_value == Broker("one:9092,two,[::1]:9093")


def test_each_setting_is_read_from_the_environment():
    result = parse(
        JADWAL_BROKER="one:9092",
        JADWAL_PREFIX="desk",
        JADWAL_TLS="true",
        JADWAL_SASL="plain",
        JADWAL_SASL_USERNAME="user",
        JADWAL_SASL_PASSWORD="secret",
    )
    assert result.return_value == Broker("one:9092", "desk", Tls(), Sasl("PLAIN", "user", "secret"))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--broker", "http://one:9092/"], "HOST:PORT"),
        (["--broker", "one:99999"], "HOST:PORT"),
        (["--broker", "one", "--prefix", "my desk"], "Latin letters"),
        (["--broker", "one", "--sasl", "PLAIN"], "JADWAL_SASL_USERNAME"),
    ],
)
def test_a_wrong_call_names_its_cause(arguments, cause):
    error = parse(*arguments).exception
    assert isinstance(error, click.UsageError)
    assert cause in error.format_message()
