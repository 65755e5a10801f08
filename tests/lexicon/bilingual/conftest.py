import gzip
import json

import pytest

from jadwal.lexicon.bilingual.well_known import name_parts

PEOPLE = {"نبيل": "Nabil", "سامر": "Samer", "رامي": "Rami", "كمال": "Kamal"}
PLACES = {"تونس": "Tunisia", "مصر": "Egypt", "لبنان": "Lebanon"}
VERBS = {"زار": "visited", "غادر": "left", "وصف": "described"}


@pytest.fixture(scope="session")
def data(tmp_path_factory):
    """A small data folder, in the layout of the real one."""
    folder = tmp_path_factory.mktemp("data")
    sentences = [
        f"made\t{verb} {person} {place}\t{latin} {did} {english}\t"
        for person, latin in PEOPLE.items()
        for place, english in PLACES.items()
        for verb, did in VERBS.items()
    ]
    sentences.append("ntrex\tزار نبيل زنجبار\tNabil visited Zzyzx\t")
    names = ["PER\tنبيل سامر\tNabil Samer", "PER\tكمال رامي\tJohn Doe", "ORG\tنادي رامل\tRamel FC"]
    articles = [
        {"title": "كفر زيدون", "paragraphs": ["كفر زيدون قرية صغيرة في الشمال."]},
        {"title": "ليل طويل (فيلم)", "paragraphs": ["ليل طويل فيلم من بطولة ممثل معروف."]},
    ]
    files = {
        "parallel/sentences.tsv.gz": ["source\tar\ten\tfr", *sentences],
        "names/extra-names.tsv.gz": ["type\tar\ten", *names],
        "names/transliterations.tsv.gz": ["ar\ten", *map("\t".join, name_parts())],
        "text/wikipedia-ar.jsonl.gz": map(json.dumps, articles),
    }
    for name, lines in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(gzip.compress("\n".join(lines).encode()))
    return folder
