"""Runs the commands of "A first round" in docs/adapting.md, with the test as the one who labels."""

import json
import os
import re
import shlex
import subprocess
from pathlib import Path

from tests import desk
from tests.processes import JADWAL
from tests.waiting import wait_until

GUIDE = (Path(__file__).parents[1] / "docs" / "adapting.md").read_text(encoding="utf-8")


def submitted(example):
    values = [
        {"start": start, "end": end, "text": example.text[start:end], "labels": [type]}
        for start, end, type in example.spans
    ]
    result = [{"type": "labels", "value": value} for value in values]
    return {"data": {"text": example.text}, "annotations": [{"result": result}]}


def test_review_label_adapt_see_the_fix_and_roll_back(tmp_path, spawn):
    review, adapt, run, rollback = re.findall(r"```sh\n(.*?)```", GUIDE, re.DOTALL)
    truth = {example.text: example for example in desk.examples() + desk.general()}
    desk.export(tmp_path / "posts.jsonl", truth.values())

    def shell(commands):
        path = {"PATH": f"{JADWAL.parent}{os.pathsep}{os.environ['PATH']}"}
        subprocess.run(["sh", "-ec", commands], cwd=tmp_path, env=os.environ | path, check=True)

    shell(review)
    tasks = json.loads((tmp_path / "tasks.json").read_bytes())
    assert len(tasks) > 20
    labelled = [truth[task["data"]["text"]] for task in tasks] + desk.examples()
    (tmp_path / "export.json").write_text(json.dumps([*map(submitted, labelled)]))
    shell(adapt)

    stream = spawn(*shlex.split(run)[1:], "--port", 0, cwd=tmp_path, stdin=subprocess.PIPE)

    def names(text):
        earlier = stream.output.count("\n")
        stream.stdin.write(f"{text}\n".encode())
        stream.stdin.flush()
        wait_until(lambda: stream.output.count("\n") > earlier)
        event = json.loads(stream.output.splitlines()[-1])
        return [(entity["text"], entity["type"]) for entity in event["entities"]]

    assert names(desk.UNSEEN) == [(desk.CLUBS[0], "ORG")]
    shell(rollback)
    stream.wait_for_log("Now tagging with model")
    assert names(desk.UNSEEN) != [(desk.CLUBS[0], "ORG")]
