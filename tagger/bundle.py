"""A model as it is stored: a folder with everything that tagging needs, and no pickle."""

import hashlib
import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from jadwal.features.tables import Tables
from jadwal.tagger import manifest
from jadwal.tagger.crf import Crf
from jadwal.tagger.errors import JadwalError

SHIPPED = Path(__file__).parent / "data" / "model"

KIND, FORMAT = "model", 1
NOTICE, NAMES = "NOTICE.md", "names"


@dataclass(frozen=True)
class Bundle:
    """`facts` say how the model was trained and what it scored."""

    folder: Path
    tables: Tables
    crf: Crf
    version: str
    facts: dict[str, Any]

    @classmethod
    def load(cls, folder: Path = SHIPPED) -> "Bundle":
        """Read a bundle, once its checksums have shown that it is whole."""
        sealed = manifest.verify(folder, KIND, FORMAT)
        names = folder / NAMES / manifest.MANIFEST
        content = sealed.digest.encode() + (names.read_bytes() if names.exists() else b"")
        version = hashlib.sha256(content).hexdigest()[:8]
        return cls(folder, Tables.load(folder), Crf.load(folder), version, sealed.facts)


def check_destination(folder: Path) -> None:
    """Refuse a place where a bundle cannot be written, or would replace something else."""
    own = {manifest.MANIFEST, NOTICE, NAMES, *Tables.files(), *Crf.files()}
    held = {path.name for path in folder.iterdir()} if folder.exists() else set()
    if held and not (held <= own and manifest.MANIFEST in held):
        raise JadwalError(f"{folder} holds files that are not a model; name a new or empty folder")
    folder.parent.mkdir(parents=True, exist_ok=True)
    tempfile.TemporaryFile(dir=folder.parent).close()


def save_bundle(
    folder: Path, tables: Tables, crf: Crf, notice: str, names: Path, **facts: Any
) -> None:
    """Write a bundle with a copy of the `names` folder. An older one goes once this is whole."""
    check_destination(folder)
    folder = folder.resolve()
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=f".{folder.name}-") as staging:
        new = Path(staging) / "new"
        new.mkdir()
        tables.save(new)
        crf.save(new)
        (new / NOTICE).write_text(notice, encoding="utf-8")
        if names.exists():
            shutil.copytree(names, new / NAMES)
        manifest.seal(new, KIND, FORMAT, **facts)
        if folder.exists():
            folder.rename(Path(staging) / "old")
        new.rename(folder)
