"""The `jadwal` command as a process that a test can watch, scrape and signal."""

import os
import re
import subprocess
import sys
import urllib.error
import urllib.request
from pathlib import Path

from prometheus_client.parser import text_string_to_metric_families

from tests.waiting import wait_until

JADWAL = Path(sys.executable).with_name("jadwal")


class Process(subprocess.Popen):
    """`broker` adds its `--broker` and `--prefix`; `env` adds to the environment."""

    def __init__(self, folder, *arguments, broker=None, env=None, **settings):
        self._output, self._log = Path(folder, "stdout"), Path(folder, "stderr")
        if broker:
            arguments += ("--broker", broker.servers, "--prefix", broker.prefix)
        with self._output.open("wb") as output, self._log.open("wb") as log:
            streams = {"stdin": subprocess.DEVNULL, "stdout": output, "stderr": log}
            command = [str(word) for word in (JADWAL, *arguments)]
            super().__init__(command, env=os.environ | (env or {}), **streams | settings)

    @property
    def output(self):
        return self._output.read_text(errors="replace")

    @property
    def log(self):
        return self._log.read_text(errors="replace")

    def wait_for_log(self, pattern):
        def found():
            ended = self.poll() is not None
            match = re.search(pattern, self.log)
            assert match or not ended, self.log
            return match

        return wait_until(found, seconds=180)

    @property
    def url(self):
        return self.wait_for_log(r"http://[\w.]+:\d+")[0]

    def get(self, path):
        """The status and the text of a page."""
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        try:
            response = opener.open(self.url + path, timeout=60)
        except urllib.error.HTTPError as error:
            response = error
        with response:
            return response.status, response.read().decode()

    def samples(self):
        families = text_string_to_metric_families(self.get("/metrics")[1])
        return [sample for family in families for sample in family.samples]

    def metric(self, name, **labels):
        """The sum of the series that have this name and these labels."""
        return sum(
            sample.value
            for sample in self.samples()
            if sample.name == name and labels.items() <= sample.labels.items()
        )
