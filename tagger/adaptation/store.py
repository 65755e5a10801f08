"""A model store: a folder of immutable versions, a pointer to the current one, and annotations.

Every file is replaced atomically, and a version is written before the pointer names it, so
readers take no lock and a writer may be killed at any point.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from filelock import FileLock

from jadwal.tagger.adaptation import version as versions
from jadwal.tagger.adaptation.atomic import write_atomically
from jadwal.tagger.adaptation.pointer import FORMAT, VERSION_ID, DamagedPointer, Pointer
from jadwal.tagger.adaptation.version import BASE, Lesson, Names, Version
from jadwal.tagger.errors import JadwalError

POINTER = "store.json"
#: What users call the base model, which is no version.
SHIPPED = "shipped"
#: How many versions are kept beside the current one.
KEPT = 50


class Store:
    def __init__(self, folder: Path) -> None:
        if not self.is_at(folder):
            raise JadwalError(f"{folder} is not a model store; `jadwal adapt` makes one")
        self.folder = folder
        self._lock = FileLock(folder / ".lock")

    @staticmethod
    def is_at(folder: Path) -> bool:
        return (folder / POINTER).is_file()

    @classmethod
    def create(cls, folder: Path) -> "Store":
        """Open the store in a folder, or make one there that serves the shipped model."""
        folder.mkdir(parents=True, exist_ok=True)
        if any(folder.glob("[!.]*.*")) and not cls.is_at(folder):
            raise JadwalError(f"{folder} holds other files; name a store, or a new or empty folder")
        with FileLock(folder / ".lock"):
            if not cls.is_at(folder):
                write_atomically(folder / POINTER, Pointer(FORMAT).encode())
        return cls(folder)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other writers out. The lock dies with its process, and may be taken again."""
        with self._lock:
            yield

    def pointer(self) -> Pointer:
        return Pointer.decode((self.folder / POINTER).read_bytes(), str(self.folder / POINTER))

    def point(self, pointer: Pointer) -> None:
        with self.locked():
            write_atomically(self.folder / POINTER, pointer.encode())

    def ids(self) -> set[str]:
        return {path.stem for path in self.folder.glob("versions/????????.version")}

    def whole_ids(self) -> set[str]:
        return {id for id, version in self.history() if version}

    def content(self, id: str) -> bytes:
        if re.match(VERSION_ID, id):
            with suppress(FileNotFoundError):
                return self._path(id).read_bytes()
        raise JadwalError(f"there is no model version {id[:40]!r}; see `jadwal models list`")

    def version(self, id: str | None) -> Version:
        """A version once its checksum has been verified; None stands for the base model."""
        return BASE if id is None else versions.decode(self.content(id), id)

    def find(self, name: str | None) -> str | None:
        """The id that a user means by a name; by none, they mean the current version."""
        if name is None:
            return self.pointer().current
        return None if name.lower() == SHIPPED else name.lower()

    def history(self) -> list[tuple[str, Version | None]]:
        """Every version, the newest first, with None for a damaged one."""
        found: dict[str, Version | None] = dict.fromkeys(sorted(self.ids()))
        for id in found:
            with suppress(JadwalError):
                found[id] = self.version(id)
        return sorted(found.items(), key=lambda it: (it[1] or BASE).created, reverse=True)

    def put(self, content: bytes) -> str:
        """Keep an encoded version, and give its id."""
        id = versions.id_of(content)
        with self.locked():
            self._path(id).parent.mkdir(exist_ok=True)
            write_atomically(self._path(id), content)
        return id

    def commit(self, change: str, lesson: Lesson | None, names: Names, **state: Any) -> str:
        """Make a child of the current version current; `state` changes the pointer with it."""
        with self.locked():
            pointer = self.pointer()
            version = Version(pointer.current, datetime.now(UTC), change, lesson, names)
            id = self.put(versions.encode(version))
            self.point(pointer.moved(current=id, **state))
            self.prune(KEPT)
        return id

    def roll_back(self, target: str | None = None) -> str | None:
        """Make a version current: by default the current one's parent."""
        with self.locked():
            if target is None:
                if (current := self.pointer().current) is None:
                    raise JadwalError("the shipped model is current; there is nothing before it")
                target = self._parent(current)
            id = self.find(target)
            self.version(id)
            try:
                pointer = self.pointer()
            except DamagedPointer:
                pointer = Pointer(FORMAT)
            self.point(pointer.moved(current=id, held=True))
        return id

    def prune(self, keep: int) -> list[str]:
        """Delete all but the current version and the `keep` newest others."""
        with self.locked():
            if len(self.ids()) <= keep:
                return []
            current = self.pointer().current
            pruned = [id for id, _ in self.history() if id != current][keep:]
            for id in pruned:
                self._path(id).unlink()
        return pruned

    def _parent(self, id: str) -> str:
        try:
            return self.version(id).parent or SHIPPED
        except JadwalError:
            # A damaged version cannot say what its parent was.
            return next((other for other, version in self.history() if version), SHIPPED)

    def _path(self, id: str) -> Path:
        return self.folder / "versions" / f"{id}.version"
