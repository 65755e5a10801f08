import json
import os
import pty
import signal

from jadwal.stream.demo import examples


def test_off_a_terminal_it_tags_each_example_and_ends(spawn):
    demo = spawn("demo", "--port", 0)
    assert demo.wait(240) == 0
    events = [json.loads(line) for line in demo.output.splitlines()]
    assert [event["text"] for event in events] == [example.text for example in examples()]
    found = {(each["name"], each["type"]) for event in events for each in event["entities"]}
    assert {("القاهرة", "LOC"), ("محمد صلاح", "PER"), ("الأمم المتحدة", "ORG")} <= found


def test_on_a_terminal_it_shows_posts_and_a_board_until_interrupted(spawn):
    screen, terminal = pty.openpty()
    demo = spawn("demo", "--port", 0, stdout=terminal, env={"NO_COLOR": ""})
    demo.wait_for_log("Live page: http")
    assert b"\x1b[" in os.read(screen, 4096)
    report = json.loads(demo.get("/api/trends")[1])
    assert report["live"] and "الإسكندرية" in [trend["name"] for trend in report["rising"]]
    assert "<title>" in demo.get("/")[1]
    demo.send_signal(signal.SIGINT)
    assert demo.wait(60) == 0
    os.close(screen)
    os.close(terminal)
