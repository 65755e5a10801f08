"""Adapts a store from the exports that are put into a folder."""

import asyncio
from pathlib import Path

from prometheus_client import CollectorRegistry

from jadwal.stream.rounds import Rounds
from jadwal.tagger.adaptation.store import Store
from jadwal.tagger.adaptation.verdict import Request, settle
from jadwal.tagger.errors import JadwalError

#: Seconds between two looks, and after a round that failed.
LOOK_EVERY, RETRY_AFTER = 1.0, 60.0
#: What browsers and editors call a file that they are still writing.
_UNFINISHED = (".part", ".crdownload", ".download", ".tmp", "~")


async def adapt_from_folder(folder: Path, store: Store, registry: CollectorRegistry) -> None:
    """Run a round whenever the folder has changed and has then stood still for a moment."""
    rounds = Rounds(registry)
    learned, previous = None, None
    while True:
        try:
            files = _files(folder)
            if files == previous and files != learned:
                names = sorted(files, key=lambda name: (files[name][0], name))
                verdict = await rounds.judge(Request(str(store.folder), files=names))
                if await asyncio.to_thread(settle, store, verdict):
                    rounds.count(verdict)
                    learned = files
            previous = files
        except (JadwalError, OSError) as error:
            rounds.count_failure(error)
            await asyncio.sleep(RETRY_AFTER)
        await asyncio.sleep(LOOK_EVERY)


def _files(folder: Path) -> dict[str, tuple[int, int]]:
    """When each export was changed, and its size."""
    paths = [path for path in folder.glob("[!.~]*") if not path.name.endswith(_UNFINISHED)]
    found = {str(path): path.stat() for path in paths if path.is_file()}
    return {name: (status.st_mtime_ns, status.st_size) for name, status in found.items()}
