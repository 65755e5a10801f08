import json
import os
import pty
import subprocess

import pytest

from tests.processes import JADWAL

POST = "وصل الرئيس إلى مصر"
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


def tag(*arguments, **settings):
    done = subprocess.run([JADWAL, "tag", *arguments], capture_output=True, **settings)
    events = [json.loads(line) for line in done.stdout.splitlines()]
    return done.returncode, events, done.stderr.decode().splitlines()


@pytest.fixture
def large(tmp_path):
    path = tmp_path / "large.tsv"
    rows = (f"{id}\t{f'{POST} ' * (1 + id // 3000 % 2 * 9)}\n" for id in range(12_000))
    path.write_text("id\ttext\n" + "".join(rows), encoding="utf-8")
    return path


def test_a_slow_pipe_is_answered_line_by_line_whatever_the_locale():
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    with subprocess.Popen([JADWAL, "tag"], env=ascii_only, **PIPES) as process:
        for number in (1, 2):
            process.stdin.write(f"{POST}\n".encode())
            process.stdin.flush()
            event = json.loads(process.stdout.readline())
            assert (event["id"], event["text"], event["time"]) == (f"stdin:{number}", POST, None)
            assert [(each["text"], each["type"]) for each in event["entities"]] == [("مصر", "LOC")]
    assert process.returncode == 0


def test_events_keep_the_order_of_the_input(large):
    status, events, log = tag(large, "-", "--format", "tsv", input=b"id\ttext\n12000\t\n")
    assert (status, log) == (0, [])
    assert [int(event["id"]) for event in events] == list(range(12_001))


def test_a_bad_record_or_file_is_one_line_and_the_rest_is_tagged(tmp_path):
    (tmp_path / "a.jsonl").write_text('{"id": 1, "text": ""}\n{"id": 2}\n{"id": 3, "text": ""}')
    status, events, log = tag("\x1b[2Jmissing.csv", "a.jsonl", cwd=tmp_path)
    assert (status, [event["id"] for event in events]) == (1, ["1", "3"])
    assert log == ["\ufffd[2Jmissing.csv: No such file or directory", 'a.jsonl:2: it has no "text"']


def test_a_damaged_model_is_one_line(tmp_path):
    (tmp_path / "manifest.json").write_text('{"kind": "mod')
    status, events, log = tag("--model", tmp_path, input=b"")
    assert (status, events, len(log)) == (1, [], 1)


def test_min_confidence_leaves_out_doubtful_entities():
    _, [event], _ = tag("--min-confidence", "1", input="شفت سعيد".encode())
    assert event["entities"] == []


def test_a_closed_pipe_is_not_an_error(large):
    with subprocess.Popen([JADWAL, "tag", large], **PIPES) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_a_terminal_gets_the_coloured_view():
    screen, terminal = pty.openpty()
    environment = os.environ | {"NO_COLOR": ""}
    subprocess.run([JADWAL, "tag"], input=POST.encode(), stdout=terminal, env=environment)
    shown = os.read(screen, 10_000).decode()
    os.close(screen)
    os.close(terminal)
    assert "\x1b[1;32mمصر\x1b[0m" in shown
