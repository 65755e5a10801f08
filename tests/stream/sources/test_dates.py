from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jadwal.stream.sources.dates import read_time


@pytest.mark.parametrize(
    "spelling",
    [
        "Tue Mar 05 07:00:00 +0000 2024",
        "2024-03-05T10:00:00+03:00",
        "2024-03-05T07:00:00.000000000Z",
        " 2024-03-05 07:00 ",
        "2024/03/05 07:00",
        "2024-03-05 07:00:00 UTC",
        "Tue, 05 Mar 2024 10:00:00 AST",
        "Tue, 05 Mar 2024 10:00:00 GMT+3",
        "Tue, 05 Mar 2024 02:00:00 EST",
        "5-Mar-2024 7:00 AM",
        "الثلاثاء، ٥ آذار ٢٠٢٤ ١٠:٠٠ ص +0300",
        "5 مارس 2024 07:00",
        1709622000,
        "1709622000000",
        1709622000000000,
        "45356.291666667",
    ],
)
def test_every_spelling_gives_the_same_instant_in_utc(spelling):
    time = read_time(spelling)
    assert (time, time.tzinfo) == (datetime(2024, 3, 5, 7, tzinfo=UTC), UTC)


@pytest.mark.parametrize("spelling", ["25/03/2024", "3/25/2024", "25.03.2024", "٢٥ مارس ٢٠٢٤"])
def test_a_day_past_the_twelfth_settles_the_order(spelling):
    assert read_time(spelling) == datetime(2024, 3, 25, tzinfo=UTC)


@pytest.mark.parametrize(
    "doubtful",
    [
        *(
            "05/03/2024",
            "07:00",
            "March 2024",
            "5 March",
            "24 شعبان 1445",
            "1445-08-24",
            "منذ ساعة",
        ),
        *("Tue, 05 Mar 2024 10:00:00 IST", "2024", "", 0, True, float("nan"), 10**400, None),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_doubtful_date_is_absent_and_never_wrong(doubtful):
    assert read_time(doubtful) is None


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from([*"0159٥-/:.+, TZ", "2024", "Mar", "GMT", "آب", "PM", "e"])))
def test_no_spelling_raises(pieces):
    time = read_time("".join(pieces))
    assert time is None or time.tzinfo is UTC
