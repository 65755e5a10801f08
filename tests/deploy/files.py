"""The deployment's files, as the tests read them."""

import json
from pathlib import Path

import yaml

ROOT = Path(__file__).parents[2]
COMPOSE = ROOT / "docker-compose.yml"
PROMETHEUS = ROOT / "deploy/prometheus"

SERVICES = yaml.safe_load(COMPOSE.read_text())["services"]
RULES = yaml.safe_load((PROMETHEUS / "alerts.yml").read_text())["groups"][0]["rules"]
DASHBOARDS = {
    path.stem: json.loads(path.read_text())
    for path in (ROOT / "deploy/grafana/dashboards").glob("*.json")
}
