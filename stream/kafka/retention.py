"""Keeps a broker's default retention from deleting what is meant to last."""

import logging

from aiokafka.admin.config_resource import ConfigResource, ConfigResourceType

from jadwal.stream.kafka import clients
from jadwal.stream.kafka.broker import Broker

log = logging.getLogger(__name__)

#: The `config_source` of a setting that was made for the topic itself.
_SET_ON_TOPIC = 1


async def keep_for_good(broker: Broker, name: str) -> None:
    """Lift the retention that a topic only inherits, as one that a producer caused to be made does.

    A retention that was set on the topic is its owner's choice, and stays.
    """
    topic = broker.named(name)
    async with clients.admin(broker) as admin, clients.deadline("read the topics' settings"):
        [response] = await admin.describe_configs([ConfigResource(ConfigResourceType.TOPIC, topic)])
        settings = [setting for *_, found in response.resources for setting in found]
        values = {key: value for key, value, *_ in settings}
        own = {key: value for key, value, _, source, *_ in settings if source == _SET_ON_TOPIC}
        limits = ("retention.ms", "retention.bytes")
        inherited = [key for key in limits if key not in own and values.get(key, "-1") != "-1"]
        if "delete" not in values.get("cleanup.policy", "") or not inherited:
            return
        # This request replaces all of a topic's own settings.
        changed = own | dict.fromkeys(inherited, "-1")
        [response] = await admin.alter_configs(
            [ConfigResource(ConfigResourceType.TOPIC, topic, changed)]
        )
    if any(code for code, *_ in response.resources):
        log.warning("%s will lose its old records; set its retention.ms to -1", topic)
    else:
        log.info("%s had the broker's default retention, and is now kept for good", topic)
