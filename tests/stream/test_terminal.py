import re
import unicodedata

from hypothesis import given, settings
from hypothesis import strategies as st

from jadwal.stream.records import Event
from jadwal.stream.terminal import render
from jadwal.tagger.entity import Entity


def event(text, *entities, id="17"):
    return Event(id, "x", None, text, "EGY", "3f9a1c20", list(entities))


def test_a_post_is_set_right_to_left_above_its_entities():
    cairo = Entity(8, 14, "LOC", "لقاهرة", "القاهرة", 0.98, "Cairo")
    assert render([event("@a وصل للقاهرة", cairo)], colour=False).splitlines() == [
        "17  x  EGY",
        "\u2067@a وصل للقاهرة\u2069",
        "  LOC  0.98  \u2067القاهرة\u2069  Cairo",
        "",
    ]


@settings(derandomize=True, deadline=None)
@given(st.text("\x1b\x07\x08\x9b\x7f\r\n\u2028\u202e\u2069[]2Jم", min_size=2))
def test_no_part_of_an_event_can_steer_the_terminal(text):
    shown = render([event(text, Entity(1, 2, "PER", text[1], text, 0.5, text), id=text)])
    *lines, gap, end = re.sub(r"\x1b\[[\d;]+m", "", shown).split("\n")
    assert (len(lines), gap, end) == (3, "", "")
    assert not any(unicodedata.category(each) in ("Cc", "Zl") for each in "".join(lines))
    assert ("\u202e" in shown, shown.count("\u2067"), shown.count("\u2069")) == (False, 2, 2)
