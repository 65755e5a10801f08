import random

import pytest

from jadwal import Tagger
from jadwal.tagger.names import namer as namer_module
from jadwal.tagger.names.namer import Namer


@pytest.mark.parametrize(
    ("type", "spellings", "names"),
    [
        (
            "LOC",
            "أمريكا|امريكا|أميركا|الولايات المتحدة|الولايات_المتحده|USA|United States",
            ("الولايات المتحدة", "United States", "États-Unis"),
        ),
        ("LOC", "مصر|مِصْرَ|مـصـر|مصرررر|Egypt|EGYPT|بمصر", ("مصر", "Egypt", "Égypte")),
        ("LOC", "الكونغو الديمقراطية|الكونجو الديمقراطيه", None),
        (
            "LOC",
            "مطار القاهرة|مطار_القاهره الدولي",
            ("مطار القاهرة", "Cairo Airport", "Aéroport du Caire"),
        ),
        ("PER", "عبدالفتاح السيسي|عبد الفتاح السيسى|السيسي|الرئيس السيسي", None),
        ("PER", "حمدالله سيفالدين|حمد الله سيف الدين", None),
        ("PER", "أردوغان|اردوجان|Erdogan", None),
        ("PER", "عبدالرحمن بن زغلولة|عبد الرحمن بن زغلوله|عبد_الرحمن_بن_زغلولة", None),
        ("ORG", "الخارجية الروسية|وزارة الخارجيه الروسيه", None),
        ("ORG", "البرسا|برشلونة|نادي برشلونة", ("نادي برشلونة", "FC Barcelona", "FC Barcelone")),
    ],
)
def test_the_spellings_of_an_entity_share_its_names(named, type, spellings, names):
    found = {(e.name, e.en, e.fr) for s in spellings.split("|") for e in named(f"[{type} {s}]")}
    assert len(found) == 1
    assert names is None or found == {names}


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("ل[LOC لقاهرة]", "القاهرة"),
        ("ل[LOC لبنان]", "لبنان"),
        ("ل[LOC ليمن]", "اليمن"),
        ("ل[LOC لاذقية]", "اللاذقية"),
        ("ل[ORG لشركة الزرقاء]", "الشركة الزرقاء"),
    ],
)
def test_a_name_gets_back_the_letters_that_lam_swallowed(named, text, name):
    assert named(text)[0].name == name


@pytest.mark.parametrize(
    ("text", "english"),
    [
        ("أمطار في [LOC عمان] عاصمة الاردن", "Amman"),
        ("وصل السلطان إلى [LOC عمان] قادما إلى مسقط", "Oman"),
        ("[LOC عُمان] والأردن", "Oman"),
        ("[LOC عمّان] وقطر", "Amman"),
        ("صباح الخير يا [LOC عمان]", None),
        ("اتفاق بين الأردن و[LOC عمان]", None),
        ("فاز [ORG الأهلي] على الهلال في جدة", "Al-Ahli Saudi"),
        ("فاز [ORG الأهلي] على الزمالك", "Al Ahly"),
        ("هدف [PER صلاح] مع ليفربول", "Mohamed Salah"),
        ("صديقي [PER صلاح]", "Salah"),
    ],
)
def test_the_text_tells_namesakes_apart(named, text, english):
    assert named(text)[0].en == english


def test_two_towns_with_one_english_name_stay_apart(named):
    towns = [named(f"[LOC طرابلس] {cue}")[0] for cue in ("في ليبيا", "في لبنان", "")]
    assert len({town.name for town in towns}) == 3
    assert {town.en for town in towns} == {"Tripoli"}


@pytest.mark.parametrize("name", ["برشلونة", "ليفربول", "الزمالك", "روما", "العين", "أسوان"])
def test_the_club_is_not_the_city(named, name):
    assert named(f"[ORG {name}]")[0].name != named(f"[LOC {name}]")[0].name


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("[PER زغلول] هو [PER كريم زغلول]", ["كريم زغلول"] * 2),
        ("[PER حافظ الأسد] حكم سوريا، و[PER الأسد]", ["حافظ الأسد"] * 2),
        (
            "[PER سعد الحريري] [PER رفيق الحريري] [PER الحريري]",
            ["سعد الحريري", "رفيق الحريري", "الحريري"],
        ),
        ("[PER محمد صلاح] و[PER محمد]", ["محمد صلاح", "محمد"]),
        ("[PER كريم محمد] و[PER محمد]", ["كريم محمد", "محمد"]),
        ("[PER محمد بن سلمان] و[PER سلمان]", ["محمد بن سلمان", "سلمان"]),
    ],
)
def test_a_surname_joins_the_one_full_name_beside_it(named, text, names):
    assert [entity.name for entity in named(text)] == names


def test_a_country_taken_for_its_team_is_still_the_country(named):
    assert [e.en for e in named("[ORG قطر] [ORG نادي قطر]")] == ["Qatar", "Qatar SC"]


def test_short_names_that_sound_alike_stay_apart(named):
    assert len({entity.name for entity in named("[ORG النسر] [ORG النصر]")}) == 2


def test_a_surname_does_not_carry_over_to_the_next_post(named):
    named("[PER كريم زغلول] و[PER زغلول]")
    assert named("[PER زغلول]")[0].name == "زغلول"


@pytest.mark.parametrize(
    ("marked", "english"),
    [
        ("[PER هشام عبدالرحمن الخطيب]", "Hisham Abdulrahman Al-Khatib"),
        ("[PER ابوفيصل]", "Abu Faisal"),
        ("[PER مقحوص]", "Maqhus"),
        ("[PER هشام خخخشتقر]", None),
        ("[PER هشام البلو]", None),
        ("[LOC شارع هشام الخطيب]", "Hisham Al-Khatib Street"),
        ("[ORG جمعية أصدقاء الحي]", None),
    ],
)
def test_an_unlisted_name_is_composed_from_its_parts_or_left_untranslated(named, marked, english):
    assert named(marked)[0].en == english


def test_names_do_not_depend_on_what_came_before(named, namer, monkeypatch):
    monkeypatch.setattr(namer_module, "CACHE_SIZE", 20)
    rng = random.Random(0)
    words = ["".join(rng.choices("اأإبةهىيلمئء", k=rng.randint(1, 5))) for _ in range(40)]
    texts = [
        f"[{rng.choice(['PER', 'LOC', 'ORG'])} {' '.join(rng.sample(words, rng.randint(1, 2)))}]"
        for _ in range(500)
    ]
    first, second = Namer(namer.names.lexicon), Namer(namer.names.lexicon)
    forwards = [named(text, first) for text in texts]
    assert forwards == [named(text, second) for text in reversed(texts)][::-1]
    assert max(map(len, first._caches)) <= 20


def test_a_model_without_a_lexicon_still_joins_spellings(named, tmp_path):
    bare = Namer.load(tmp_path / "names")
    assert named("[LOC أمريكا]", bare)[0].name == named("[LOC امريكا]", bare)[0].name


def test_the_tagger_fills_all_three_names():
    (entity,) = Tagger.load().tag("لسه واصل للقاهرة")
    assert (entity.name, entity.en, entity.fr) == ("القاهرة", "Cairo", "Le Caire")
