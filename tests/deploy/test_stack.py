"""The compose file's commands as plain processes, scraped by a real Prometheus."""

import itertools
import json
import re
import shlex
import subprocess
import sys
import time
import urllib.error
import urllib.parse
import urllib.request
from contextlib import contextmanager
from datetime import UTC, datetime

import yaml

from jadwal.stream.demo import examples
from tests import topics
from tests.deploy.files import DASHBOARDS, PROMETHEUS, ROOT, RULES, SERVICES
from tests.kafka_node import free_ports
from tests.tools import require
from tests.waiting import eventually, wait_until

JADWAL = {name: service for name, service in SERVICES.items() if "build" in service}
#: It has no series until the sidecar has scored a candidate.
AFTER_A_ROUND = "jadwal_retrain_f1"


def start(spawn, service, broker):
    """Only addresses and paths differ from the container's."""
    dockerfile = (ROOT / service["build"]["dockerfile"]).read_text()
    source, place = re.search(r"^COPY (\S+) (/examples/\S+)", dockerfile, re.M).groups()
    paths = {place: ROOT / source}
    words = shlex.split(re.sub(r"\$\{\w+:-(.*?)\}", r"\1", service["command"]))
    env = {name: value for name, value in service["environment"].items() if value is not None}
    here = {"JADWAL_BROKER": broker.servers, "JADWAL_HOST": "127.0.0.1", "JADWAL_PORT": "0"}
    assert here.keys() <= env.keys()
    return spawn(
        *(paths.get(word, word) for word in words),
        env=env | here | {"JADWAL_PREFIX": broker.prefix},
        stdin=subprocess.PIPE if service.get("stdin_open") else subprocess.DEVNULL,
    )


def is_healthy(service, process):
    _, _, *arguments = service["healthcheck"]["test"]
    own = f"http://127.0.0.1:{service['environment']['JADWAL_PORT']}"
    assert own in arguments[-1] and process.poll() is None
    command = [sys.executable, *(word.replace(own, process.url) for word in arguments)]
    return process.get("/healthz")[0] == 200 and subprocess.run(command).returncode == 0


@contextmanager
def prometheus(processes, folder):
    """The shipped configuration, with these processes in place of Docker's DNS."""
    config = yaml.safe_load((PROMETHEUS / "prometheus.yml").read_text())
    config["global"] = {"scrape_interval": "500ms"}
    config["rule_files"] = [str(PROMETHEUS / name) for name in config["rule_files"]]
    for job in config["scrape_configs"]:
        [found] = job.pop("dns_sd_configs")
        [name] = found["names"]
        assert str(found["port"]) == JADWAL[name]["environment"]["JADWAL_PORT"]
        targets = [process.url.removeprefix("http://") for process in processes[name]]
        job["static_configs"] = [{"targets": targets}]
    (folder / "prometheus.yml").write_text(yaml.dump(config))
    address = f"127.0.0.1:{free_ports(1)[0]}"
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def query(expr):
        url = f"http://{address}/api/v1/query?{urllib.parse.urlencode({'query': expr})}"
        try:
            with opener.open(url, timeout=60) as response:
                return [r for r in json.load(response)["data"]["result"] if r["value"][1] != "NaN"]
        except urllib.error.URLError as error:
            assert getattr(error, "code", 503) == 503, expr
            return []

    command = [require("prometheus"), "--config.file=prometheus.yml", "--log.level=warn"]
    with subprocess.Popen([*command, f"--web.listen-address={address}"], cwd=folder) as server:
        try:
            yield query
        finally:
            server.kill()


def queries(dashboard):
    """Each panel's query and legend, for every choice of the dashboard's variables."""
    variables = [each for each in dashboard["templating"]["list"] if each["type"] == "custom"]
    options = [[(v["name"], option["value"]) for option in v["options"]] for v in variables]
    for choice in itertools.product(*options):
        values = dict(choice, __rate_interval="5m")
        for panel in dashboard["panels"]:
            for target in panel.get("targets", []):
                parts = target["expr"], target["legendFormat"]
                yield tuple(re.sub(r"\$(\w+)", lambda m, v=values: v[m[1]], p) for p in parts)


def send_bursts(ingest):
    """A quiet past, then three names of three types that rise in every window."""
    now = time.time()
    posts = [(age, "الجو جميل اليوم") for age in (2 * 86400, 7200, 1200) for _ in range(300)]
    posts += [(0, "قال محمد صلاح إن الأمم المتحدة تقيم حفلا في بغداد")] * 200
    for number, (age, text) in enumerate(posts):
        at = datetime.fromtimestamp(now - age, UTC).isoformat()
        ingest.stdin.write(
            json.dumps({"id": f"b{number}", "text": text, "time": at}).encode() + b"\n"
        )
    ingest.stdin.flush()
    return len(posts)


async def test_the_stack_runs_and_every_panel_and_alert_has_its_series(broker, spawn, tmp_path):
    require("prometheus")
    processes = {
        name: [
            start(spawn, service, broker)
            for _ in range(service.get("deploy", {}).get("replicas", 1))
        ]
        for name, service in JADWAL.items()
    }
    with prometheus(processes, tmp_path) as query:
        events = await topics.read_json(broker, "entities", at_least=len(examples()))
        assert sorted(event["text"] for event in events) == sorted(e.text for e in examples())
        for name, copies in processes.items():
            for process in copies:
                await eventually(lambda n=name, p=process: is_healthy(JADWAL[n], p))
        wait_until(lambda: query(f"sum(up) == {sum(map(len, processes.values()))}"))
        posts = len(events) + send_bursts(*processes["ingest"])
        wait_until(lambda: query(f"jadwal_trend_counted_posts_total == {posts}"))

        for expr, legend in {each for board in DASHBOARDS.values() for each in queries(board)}:
            if AFTER_A_ROUND in expr:
                assert query(expr) == []
                assert f"# TYPE {AFTER_A_ROUND} " in processes["retrain"][0].get("/metrics")[1]
                continue
            rows = wait_until(lambda expr=expr: query(expr) or print("no rows:", expr), seconds=30)
            labels = set(re.findall(r"\{\{(\w+)\}\}", legend))
            assert any(labels <= row["metric"].keys() for row in rows), (expr, legend)
        for metric in re.findall(r"jadwal_\w+", " ".join(rule["expr"] for rule in RULES)):
            assert query(metric), metric

    for process in itertools.chain(*processes.values()):
        process.terminate()
    assert {process.wait(60) for process in itertools.chain(*processes.values())} == {0}
