"""Names from Wikipedia articles: a title's type and translations, read from its first sentence."""

import gzip
import re
from collections.abc import Iterator
from pathlib import Path

import msgspec

from jadwal.features.letters import fold, plain
from jadwal.lexicon.bilingual.listed import Listed, is_arabic, unqualified
from jadwal.lexicon.bilingual.phrases import folded_words
from jadwal.tagger.entity import EntityType

# The first of these words after the title says what the article is about.
_NOUNS: dict[EntityType | None, str] = {
    "PER": """ولد ولدت اتولد اتولدت مواليد سياسي ممثل ممثلة لاعب لاعبة مغني مغنية مطرب مطربة كاتب
        كاتبة شاعر شاعرة أديب روائي فيلسوف مخرج مخرجة ملحن صحفي صحفية إعلامي إعلامية فنان فنانة رسام
        مؤرخ طبيب مهندس داعية صحابي صحابية فقيه مفكر ناشط ناشطة مذيع مذيعة دبلوماسي ضابط زعيم قائد
        رئيس وزير ملك ملكة سلطان خليفة أمير إمبراطور بابا مؤسس فيزيائي مخترع""",
    "LOC": """مدينة قرية بلدة دولة محافظة محافظات ولاية مقاطعة عاصمة جزيرة نهر بحيرة جبل حي أحياء
        إقليم ميناء مطار ميدان شارع واحة مدن قرى خليج مضيق ضاحية""",
    "ORG": """شركة نادي أندية حزب أحزاب منظمة جامعة قناة صحيفة جريدة مؤسسة وكالة بنك جمعية هيئة
        وزارة تنظيم جماعة""",
    None: """فيلم مسلسل رواية كتاب ألبوم أغنية لعبة لغة برنامج مصطلح نوع جنس مرض معركة حرب يوم سنة
        بطولة دورة سورة نظام علم مسرحية سلسلة قائمة ثورة جائزة عملية اسم كلمة لقب قبيلة عيد مجموعة
        من في على التي الذي اللي""",
}
_TYPE_OF = {fold(noun): type for type, nouns in _NOUNS.items() for noun in nouns.split()}
_WINDOW = 6
_LIFE = re.compile(r"[^.(]*\([^()]*\b1?\d{3}\b[^()]*[-–][^()]*\)")
_LATIN_NAME = r"[^\w(]*([A-ZÀ-Ý][A-Za-zÀ-ɏ'’.\-]*(?: [A-Za-zÀ-ɏ'’.\-]+)*)"
_ENGLISH = re.compile(r"(?:[إا]ن[جكگغ]لي?ز[يى][ةه]?|English)" + _LATIN_NAME)
_FRENCH = re.compile(r"فرنس(?:ي[ةه]|او[يى])" + _LATIN_NAME)


class Article(msgspec.Struct):
    title: str
    paragraphs: list[str]


def read_articles(data: Path, edition: str = "*") -> Iterator[Article]:
    for path in sorted(data.glob(f"text/wikipedia-{edition}.jsonl.gz")):
        with gzip.open(path) as lines:
            yield from map(msgspec.json.Decoder(Article).decode, lines)


def article_names(data: Path) -> Iterator[Listed]:
    for article in read_articles(data):
        title = unqualified(article.title)
        opening = plain(article.paragraphs[0][:250]) if article.paragraphs else ""
        if is_arabic(title) and (type := _type(title, opening)):
            english, french = (pattern.search(opening) for pattern in (_ENGLISH, _FRENCH))
            yield Listed(
                title,
                english[1].rstrip(" -.") if english else None,
                type,
                "wikipedia-article",
                french[1].rstrip(" -.") if french else None,
                fame=title == article.title,
            )


def _type(title: str, opening: str) -> EntityType | None:
    named = folded_words(title)
    words = folded_words(re.sub(r"\(.*?\)|[A-Za-z\d]+", " ", opening))
    if not named or named[0] not in words[:2] or any(map(str.isdigit, title)):
        return None
    head = _TYPE_OF.get(named[0], "PER")
    if head != "PER" and len(named) > 1:
        return head
    for word in [word for word in words if word not in named][:_WINDOW]:
        if word in _TYPE_OF:
            return _TYPE_OF[word]
    return "PER" if len(named) > 1 and _LIFE.match(opening) and title[:2] != "ال" else None
