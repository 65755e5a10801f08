import re
import subprocess
from pathlib import Path

import yaml

from tests.deploy.files import COMPOSE, PROMETHEUS, ROOT, RULES, SERVICES
from tests.tools import require

ALERT_CASES = Path(__file__).with_name("alert_cases.yml")


def check(program, *arguments):
    done = subprocess.run([require(program), *arguments], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_compose_accepts_the_file():
    check("docker-compose", "--file", COMPOSE, "config", "--quiet")


def test_every_service_is_pinned_checked_and_on_loopback():
    for service in SERVICES.values():
        assert "build" in service or re.search(r":v?\d+\.\d+\.\d+$", service["image"])
        assert service["healthcheck"]["test"]
        assert all(port.startswith("127.0.0.1:") for port in service.get("ports", []))
        assert not any("PASSWORD" in name for name in service.get("environment", []))
    mounts = [mount for service in SERVICES.values() for mount in service.get("volumes", [])]
    assert all((ROOT / m.split(":")[0]).is_dir() for m in mounts if m.startswith("./deploy"))


def test_promtool_accepts_the_configuration_and_its_rules():
    check("promtool", "check", "config", PROMETHEUS / "prometheus.yml")


def test_each_alert_is_quiet_when_all_is_well_and_fires_on_its_fault(tmp_path):
    cases = yaml.safe_load(ALERT_CASES.read_text())
    assert list(cases["faults"]) == [rule["alert"] for rule in RULES]

    def case(changes, firing):
        series = (cases["well"] | changes).items()
        expected = [{"labels": f'{{alertname="{name}"}}', "value": 1} for name in firing]
        asked = f',alertname="{firing[0]}"' if firing else ""
        expr = f'count by (alertname) (ALERTS{{alertstate="firing"{asked}}})'
        return {
            "interval": "1m",
            "input_series": [{"series": name, "values": values} for name, values in series],
            "promql_expr_test": [{"expr": expr, "eval_time": "80m", "exp_samples": expected}],
        }

    tests = [case({}, []), *(case(fault, [name]) for name, fault in cases["faults"].items())]
    file = tmp_path / "cases.yml"
    file.write_text(yaml.dump({"rule_files": [str(PROMETHEUS / "alerts.yml")], "tests": tests}))
    check("promtool", "test", "rules", file)


def test_each_alert_is_explained():
    page = (ROOT / "docs/deploying.md").read_text()
    assert re.findall(r"^\| `(Jadwal\w+)`", page, re.M) == [rule["alert"] for rule in RULES]
