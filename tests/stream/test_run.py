import json
import signal
import socket
import subprocess

import pytest

from tests.waiting import wait_until

TEXT = "وصل محمد صلاح إلى القاهرة"


def line(number):
    return json.dumps({"id": str(number), "text": TEXT}) + "\n"


def test_files_give_events_in_order_and_a_bad_record_is_reported(spawn, tmp_path):
    file = tmp_path / "posts.jsonl"
    file.write_text(line(0) + "{broken\n" + "".join(map(line, range(1, 12_000))))
    run = spawn("run", file, "--port", 0)
    assert run.wait(180) == 1
    ids = [json.loads(event)["id"] for event in run.output.splitlines()]
    assert ids == [str(number) for number in range(12_000)]
    assert f"{file}:2: " in run.log


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_a_slow_pipe_is_answered_counted_and_shown_until_a_signal(spawn, number):
    run = spawn("run", "-", "--port", 0, stdin=subprocess.PIPE)
    assert run.metric("jadwal_posts_total") == 0
    run.stdin.write(line(1).encode())
    run.stdin.flush()
    wait_until(lambda: run.metric("jadwal_posts_total") == 1)
    assert json.loads(run.output)["id"] == "1"
    assert run.metric("jadwal_entities_total", type="PER") == 1
    assert run.metric("jadwal_model_info", version=json.loads(run.output)["model"]) == 1
    assert run.get("/healthz") == (200, "ok\n")
    assert "القاهرة" in run.get("/api/trends")[1]
    run.send_signal(number)
    assert run.wait(60) == 0
    assert "Traceback" not in run.log
    run.stdin.close()


def test_the_page_can_stay_after_the_file_ends(spawn, tmp_path):
    file = tmp_path / "posts.jsonl"
    file.write_text(line(1))
    run = spawn("run", file, "--stay", "--port", 0)
    run.wait_for_log("sources have ended")
    assert "القاهرة" in run.get("/api/trends")[1]
    run.terminate()
    assert run.wait(60) == 0


def test_a_closed_pipe_is_not_an_error(spawn, tmp_path):
    file = tmp_path / "posts.jsonl"
    file.write_text("".join(map(line, range(20_000))))
    run = spawn("run", file, "--port", 0, stdout=subprocess.PIPE)
    run.stdout.readline()
    run.stdout.close()
    assert run.wait(60) == 0
    assert run.log.splitlines() == [f"Serving on {run.url}"]


def test_a_busy_port_is_one_line(spawn):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
        run = spawn("run", "-", env={"JADWAL_PORT": str(port)})
        assert run.wait(180) == 1
    assert run.log == f"Error: port {port} is in use; name another with --port\n"


def test_a_missing_file_is_named(spawn, tmp_path):
    run = spawn("run", tmp_path / "absent.jsonl", "--port", 0)
    assert run.wait(180) == 1
    assert run.log.splitlines()[-1] == f"{tmp_path / 'absent.jsonl'}: No such file or directory"
