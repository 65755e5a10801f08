import gzip

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jadwal.tagger.errors import JadwalError
from jadwal.tagger.textfile import read_lines, read_text, split_lines

TEXT = "name\nمصر\n\nلبنان وقطر\n"


@pytest.fixture
def saved(tmp_path):
    def save(content):
        (tmp_path / "file").write_bytes(content)
        return tmp_path / "file"

    return save


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1256"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_the_text_is_the_same_however_it_was_saved(saved, encoding, end):
    assert read_text(saved(TEXT.replace("\n", end).encode(encoding))) == TEXT


@pytest.mark.parametrize("text", ["Dubai 👨‍🔬 ✅\n", "52 ℃, 45 µm\n", "é\n", "\ufffd\n"])
def test_utf8_without_any_arabic_is_still_utf8(saved, text):
    assert read_text(saved(text.encode())) == text


def test_arabic_that_begins_far_down_a_file_decides_its_encoding(saved):
    assert list(read_lines(saved(b"ascii\n" * 100_000 + "مصر".encode("cp1256"))))[-1] == "مصر"


def test_gzip_files_that_were_joined_are_read_to_the_end(saved):
    assert read_text(saved(gzip.compress(TEXT.encode()) * 2 + b"\0\0")) == TEXT * 2


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (TEXT.encode() + b"\xff", "file:5: it has bytes that are not UTF-8"),
        (gzip.compress(TEXT.encode())[:-9], "cut short"),
        (gzip.compress(TEXT.encode())[:-8] + b"12345678", "gzip data is damaged"),
        (b"PK\x03\x04\x14\0", "Excel workbook"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not text"),
    ],
    ids=range(5),
)
def test_what_is_not_text_is_refused_with_its_cause(saved, content, cause):
    with pytest.raises(JadwalError, match=cause):
        read_text(saved(content))


def test_a_gzip_bomb_is_refused(saved):
    with pytest.raises(JadwalError, match="expands over"):
        read_text(saved(gzip.compress((b"a" * (1 << 20) + b"\n") * 8) * 100))


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text("a\r\n", max_size=4).map(str.encode)))
def test_lines_do_not_depend_on_where_the_chunks_end(chunks):
    assert sum(split_lines(chunks), []) == b"".join(chunks).splitlines()  # noqa: RUF017
