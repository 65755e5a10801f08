import csv
import io

import pytest
from click.testing import CliRunner

from jadwal import Tagger
from jadwal.cli import main
from jadwal.tagger.names.entry import Entry
from jadwal.tagger.names.export import write_table

ARABIC = ["التقى الوزير مع زلاتكو برانكوفيك في المدينة", "وقال زلاتكو برانكوفيك إن العمل انتهى"]
ENGLISH = [
    "The minister met with Zlatko Brankovic in the city",
    "Zlatko Brankovic said that it was over",
]
FRENCH = [
    "Le ministre a vu Zlatko Brankovitch dans la ville",
    "Zlatko Brankovitch dit que tout est fini",
]
GERMAN = ["Der Minister ist mit Zlatko auf der Reise", "Das ist nicht ein Ende"]


def jadwal(*arguments):
    return CliRunner().invoke(main, ["names", *map(str, arguments)])


def rows(text):
    return list(csv.DictReader(io.StringIO(text), delimiter="\t"))


@pytest.fixture
def build(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "names.csv").write_text("type,en\nPER,Zlatko Brankovic\n")

    def run(*arguments, **files):
        for name, lines in files.items():
            (tmp_path / name).write_text("\n".join(lines) + "\n", "utf-8")
        return jadwal("build", *arguments, "--english-names", "names.csv", "--output", "model")

    return run


def table(*columns, separator="\t"):
    return [separator.join(row) for row in zip(*columns, strict=True)]


@pytest.mark.parametrize("name", ["القاهره", "cairo", "Le Caire"])
def test_lookup_takes_any_of_the_languages(name):
    first = rows(jadwal("lookup", *name.split()).stdout)[0]
    assert (first["ar"], first["en"], first["fr"]) == ("القاهرة", "Cairo", "Le Caire")


def test_lookup_gives_every_bearer_of_a_shared_name():
    assert {"Amman", "Oman"} <= {row["en"] for row in rows(jadwal("lookup", "عمان").stdout)}


@pytest.mark.parametrize(
    ("name", "near"), [("Damascos", "Damascus"), ("الاسكندريهة", "الإسكندرية")]
)
def test_an_unknown_name_gives_the_near_matches(name, near):
    result = jadwal("lookup", name)
    assert result.exit_code == 1
    assert f"near matches: {near}" in result.stderr


def test_export_writes_line_aligned_files(tmp_path):
    assert jadwal("export", "--pair", "ar-fr", "--output", tmp_path / "names").exit_code == 0
    arabic, french = (
        (tmp_path / f"names.{c}").read_text("utf-8").splitlines() for c in ("ar", "fr")
    )
    assert len(arabic) > 30_000
    assert ("لندن", "Londres") in set(zip(arabic, french, strict=True))


def test_export_can_keep_to_one_source():
    assert {row["source"] for row in rows(jadwal("export", "--source", "mined").stdout)} == {
        "mined"
    }


def test_exported_cells_stay_text_in_a_spreadsheet():
    file = io.StringIO()
    write_table([Entry("=1+1", "ORG", "@cmd", '-"x"', "user", aliases=("+a",))], file)
    (row,) = rows(file.getvalue())
    assert [row[column] for column in ("ar", "en", "fr", "aliases")] == [
        "'=1+1",
        "'@cmd",
        '\'-"x"',
        "'+a",
    ]


@pytest.mark.parametrize(
    ("arguments", "files"),
    [
        (["text"], {"text": table(ARABIC, ENGLISH, FRENCH)}),
        (
            ["text"],
            {
                "text": [
                    "Corpus",
                    "",
                    "French;English;Arabic",
                    *table(FRENCH, ENGLISH, ARABIC, separator=";"),
                ]
            },
        ),
        (
            ["--arabic-english", "ar", "en", "--english-french", "en", "fr"],
            {"ar": ARABIC, "en": [*ENGLISH, ""], "fr": FRENCH},
        ),
    ],
)
def test_a_users_text_gives_a_model_that_knows_its_names(build, arguments, files):
    (mined,) = rows(build(*arguments, **files).stdout)
    names = ("زلاتكو برانكوفيك", "Zlatko Brankovic", "Zlatko Brankovitch")
    assert (mined["ar"], mined["en"], mined["fr"], mined["count"]) == (*names, "2")
    assert rows(jadwal("lookup", names[2], "--model", "model").stdout)[0]["ar"] == names[0]
    (entity,) = Tagger.load("model").tag("قال الرئيس زلاتكو برانكوفيك إن العمل انتهى")
    assert entity.fr == names[2]


def test_an_overlong_line_is_left_out_and_the_rest_mined(build, caplog):
    result = build("text", text=table([*ARABIC, "كلمة " * 2000], [*ENGLISH, "Word " * 2000]))
    assert len(rows(result.stdout)) == 1
    assert "Left out 1 lines" in caplog.text


@pytest.mark.parametrize(
    ("arguments", "files", "message"),
    [
        (["--arabic-english", "a", "b"], {"a": ARABIC, "b": ENGLISH[:1]}, "a has 2, b has 1"),
        (["--arabic-english", "a", "b"], {"a": ENGLISH, "b": ARABIC}, "are the files swapped?"),
        (["a"], {"a": table(ENGLISH, ARABIC)}, "are the columns swapped?"),
        (["a"], {"a": table(ARABIC, FRENCH)}, "should be English but reads as French"),
        (["a"], {"a": table(ARABIC, GERMAN)}, "reads as German"),
        (["a"], {"a": table(["این یک کتاب است", "چگونه هستی"], ENGLISH)}, "Persian"),
        (["a"], {"a": ["ar\tfr", *table(ARABIC, FRENCH)]}, 'a column "en"'),
        (["a"], {"a": ARABIC}, "has no English"),
        (["a"], {"a": table(["ذهبت إلى السوق"] * 2, ENGLISH)}, "translate each other"),
        (["--english-french", "a", "b"], {"a": ENGLISH, "b": FRENCH}, "no Arabic"),
    ],
)
def test_bad_parallel_text_gets_a_message_that_names_the_cause(
    build, tmp_path, arguments, files, message
):
    result = build(*arguments, **files)
    assert result.exit_code == 1
    assert message in result.stderr
    assert not (tmp_path / "model").exists()
