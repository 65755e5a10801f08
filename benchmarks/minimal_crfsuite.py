"""A minimal python-crfsuite tagger: three words, three stems and eight affixes.

`python minimal_crfsuite.py MODEL` tags JSON lines from standard input to standard output.
"""

import json
import re
import sys

import pycrfsuite

WORD = re.compile(r"\w+|[^\w\s]")
PREFIXES = re.compile("^[وف]?[بكل]?(ال)?(?=...)")


def attributes(words):
    stems = ["", *(PREFIXES.sub("", word) for word in words), ""]
    words = ["", *words, ""]
    return [
        [
            *(f"w{offset}={words[at + offset]}" for offset in (-1, 0, 1)),
            *(f"s{offset}={stems[at + offset]}" for offset in (-1, 0, 1)),
            *(f"p{length}={words[at][:length]}" for length in (1, 2, 3, 4)),
            *(f"e{length}={words[at][-length:]}" for length in (1, 2, 3, 4)),
        ]
        for at in range(1, len(words) - 1)
    ]


def main():
    tagger = pycrfsuite.Tagger()
    tagger.open(sys.argv[1])
    for line in sys.stdin:
        post = json.loads(line)
        words, entities = list(WORD.finditer(post["text"])), []
        for word, label in zip(words, tagger.tag(attributes([w[0] for w in words])), strict=True):
            if label[0] == "I" and entities:
                entities[-1]["end"] = word.end()
            elif label != "O":
                entities.append({"start": word.start(), "end": word.end(), "type": label[2:]})
        sys.stdout.write(json.dumps(post | {"entities": entities}, ensure_ascii=False) + "\n")


if __name__ == "__main__":
    main()
