"""The manifest that gives a stored folder its format version and checksums."""

import hashlib
from pathlib import Path
from typing import Any

import msgspec

from jadwal.tagger.errors import JadwalError

MANIFEST = "manifest.json"


class Manifest(msgspec.Struct, frozen=True):
    """`kind` names what the folder holds; `facts` are its scores, lineage and the like."""

    kind: str
    format: int
    checksums: dict[str, str]
    facts: dict[str, Any] = {}

    @property
    def digest(self) -> str:
        """A name for the files' content, the same on every machine."""
        return hashlib.sha256(msgspec.json.encode(self.checksums, order="sorted")).hexdigest()


def seal(folder: Path, kind: str, format: int, **facts: Any) -> Manifest:
    """Write the manifest of the files that lie directly in `folder`."""
    files = sorted(path for path in folder.iterdir() if path.is_file() and path.name != MANIFEST)
    manifest = Manifest(kind, format, {path.name: _checksum(path) for path in files}, facts)
    (folder / MANIFEST).write_bytes(msgspec.json.format(msgspec.json.encode(manifest)) + b"\n")
    return manifest


def verify(folder: Path, kind: str, format: int) -> Manifest:
    """Read a folder's manifest, and refuse the folder unless every file is as it was sealed."""
    try:
        manifest = msgspec.json.decode((folder / MANIFEST).read_bytes(), type=Manifest)
    except (FileNotFoundError, NotADirectoryError):
        raise JadwalError(f"{folder} is not a Jadwal {kind}: it has no {MANIFEST}") from None
    except msgspec.DecodeError as error:
        raise _damaged(folder, kind, f"{MANIFEST} is unreadable ({error})") from None
    if manifest.kind != kind:
        raise JadwalError(f"{folder} holds a Jadwal {manifest.kind}, not a {kind}")
    if manifest.format != format:
        raise JadwalError(
            f"the {kind} in {folder} has format {manifest.format}, and this Jadwal reads format "
            f"{format}; upgrade Jadwal"
        )
    for name, checksum in manifest.checksums.items():
        if Path(name).name != name or not (folder / name).is_file():
            raise _damaged(folder, kind, f"{name} is missing")
        if _checksum(folder / name) != checksum:
            raise _damaged(folder, kind, f"{name} does not match its checksum")
    return manifest


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _damaged(folder: Path, kind: str, cause: str) -> JadwalError:
    return JadwalError(f"the {kind} in {folder} is damaged: {cause}; copy or build it again")
