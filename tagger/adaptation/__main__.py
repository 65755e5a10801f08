"""The process of one round: a Request on standard input, a Verdict or an error on its output."""

import logging
import os
import signal
import sys
from pathlib import Path

import msgspec

from jadwal.tagger.adaptation.base import Base
from jadwal.tagger.adaptation.round import judge, read_export, take
from jadwal.tagger.adaptation.store import Store
from jadwal.tagger.adaptation.verdict import Request, Verdict
from jadwal.tagger.errors import JadwalError


def answer(request: Request) -> Verdict:
    store, base = Store(Path(request.store)), Base.load()
    exports, unusable = list(request.exports), 0
    for path in map(Path, request.files):
        try:
            exports.append(read_export(path, path.stat().st_mtime)[0])
        except (JadwalError, OSError) as error:
            logging.warning("Skipped a file: %s", error)
            unusable += 1
    set_aside = take(store, exports, base)
    return msgspec.structs.replace(
        judge(store, base, request.posts), set_aside=set_aside + unusable
    )


if __name__ == "__main__":
    logging.basicConfig(format="%(message)s")
    # Ctrl-C reaches this process too, but its parent decides when it ends.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(5)
    result: Verdict | str
    try:
        result = answer(msgspec.msgpack.decode(sys.stdin.buffer.read(), type=Request))
    except (JadwalError, OSError) as error:
        result = str(error)
    sys.stdout.buffer.write(msgspec.msgpack.encode(result))
