import pytest

from jadwal.tagger.errors import JadwalError
from jadwal.tagger.names.overrides import Override, checked


def names(entities):
    return {(entity.name, entity.en, entity.fr) for entity in entities}


def test_a_new_entity_is_found_by_every_spelling(named, namer):
    own = namer.with_overrides([Override("شركة النخلة", "ORG", ("النخلة",), "Nakhla Co")])
    found = named("[ORG النخله] [ORG شركه_النخلة] [ORG nakhla co]", own)
    assert names(found) == {("شركة النخلة", "Nakhla Co", None)}
    assert named("[ORG النخله]")[0].en is None


def test_a_translation_reaches_the_lexicons_aliases_and_keeps_the_rest(named, namer):
    own = namer.with_overrides([Override("أمريكا", "LOC", ("بلاد العم سام",), en="America")])
    found = named("[LOC الولايات المتحدة] [LOC USA] [LOC بلاد العم سام]", own)
    assert names(found) == {("الولايات المتحدة", "America", "États-Unis")}


def test_an_alias_can_be_given_to_another_entity(named, namer):
    own = namer.with_overrides([Override("ريال بيتيس", "ORG", ("الريال",))])
    assert [e.en for e in named("[ORG الريال] [ORG ريال مدريد]", own)] == [
        "Real Betis",
        "Real Madrid",
    ]


def test_an_alias_settles_a_shared_spelling(named, namer):
    own = namer.with_overrides([Override("سلطنة عمان", "LOC", ("عمان",))])
    assert named("[LOC عمان]", own)[0].en == "Oman"
    own = namer.with_overrides([Override("عمّان", "LOC", ("عمان",))])
    assert named("[LOC عمان]", own)[0].en == "Amman"


def test_naming_an_entity_as_an_alias_renames_it(named, namer):
    own = namer.with_overrides([Override("ميسي الأرجنتيني", "PER", ("ليونيل ميسي",))])
    found = named("[PER ميسي] [PER Messi] [PER ميسي الارجنتيني]", own)
    assert names(found) == {("ميسي الأرجنتيني", "Lionel Messi", "Lionel Messi")}
    assert "ليونيل ميسي" not in {entry.name for entry in own.names.entries()}


def test_the_later_override_wins_even_when_two_name_each_other(named, namer):
    first, second = Override("ألف", "ORG", ("باء",), "A"), Override("باء", "ORG", ("ألف",), "B")
    own = namer.with_overrides([first]).with_overrides([second])
    assert {entity.en for entity in named("[ORG ألف] [ORG باء]", own)} == {"B"}


@pytest.mark.parametrize("name", ["", " ", "؟!", "ا" * 300, "a\x1b[31m"])
def test_a_text_that_cannot_be_a_name_is_refused(name):
    with pytest.raises(JadwalError):
        checked(Override("مصر", "LOC", (name,)))
