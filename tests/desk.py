"""A desk's labelled posts, made for the tests: well-known names beside names that are made up."""

import json
import random

from click.testing import CliRunner

from jadwal.cli import main
from jadwal.tagger import annotations
from jadwal.tagger.adaptation.gate import CHECK_SET
from jadwal.tagger.example import Example, Span

#: No model has seen these, and nothing in the posts says that they are clubs.
CLUBS = ["زمبرقة", "طرفوشة", "قنبزية", "شعطوطة", "دغبوشة", "حرنفشة"]
LATER_CLUBS = ["خربطونة", "صعفوقة", "جلمودية", "عفنقشة"]
PLACES = "مصر تونس لبنان العراق سوريا فرنسا تركيا اليمن ليبيا ألمانيا روسيا الكويت بغداد دمشق بيروت"
OPENINGS = ["والله اشتقنا الى", "ما في احلى من", "الكل يحكي عن", "زهقت من", "شو صار مع", "انا احب"]
ENDINGS = ["وانا مسافر إلى", "وأنا مقيم في", "وغدا أعود إلى", "من يوم وصلت إلى"]
#: A post that is not among the labelled ones.
UNSEEN = f"بصراحة {CLUBS[0]} غير"


def examples(count=80, clubs=CLUBS, seed=0):
    draw, found = random.Random(seed), {}
    while len(found) < count:
        opening, club = draw.choice(OPENINGS), draw.choice(clubs)
        place = draw.choice(PLACES.split())
        text = f"{opening} {club} {draw.choice(ENDINGS)} {place}"
        start = len(opening) + 1
        spans = (
            Span(start, start + len(club), "ORG"),
            Span(len(text) - len(place), len(text), "LOC"),
        )
        found[text] = Example(text, spans)
    return list(found.values())


def retyped(labelled):
    swap = {"LOC": "PER", "ORG": "LOC"}
    return [Example(it.text, tuple(Span(a, b, swap[t]) for a, b, t in it.spans)) for it in labelled]


def records(labelled):
    return [{"text": example.text, "label": example.spans} for example in labelled]


def export(path, labelled):
    """Write the examples as doccano does."""
    lines = [json.dumps(record, ensure_ascii=False) + "\n" for record in records(labelled)]
    path.write_text("".join(lines), encoding="utf-8")
    return path


def names(tagger, text=UNSEEN):
    return [(entity.text, entity.type) for entity in tagger.tag(text)]


def jadwal(*arguments, broker=None):
    """Run a command in this process, which is quicker than starting one."""
    if broker:
        arguments += ("--broker", broker.servers, "--prefix", broker.prefix)
    return CliRunner().invoke(main, [*map(str, arguments)], catch_exceptions=False)


def general():
    """Posts of every kind, some of which any model is unsure of."""
    return annotations.read(CHECK_SET).examples
