"""A store's only mutable state: which version is current."""

import time
from typing import Annotated, Any

import msgspec

from jadwal.tagger.errors import JadwalError

FORMAT = 1
VERSION_ID = "^[0-9a-f]{8}$"


class DamagedPointer(JadwalError):
    pass


class Pointer(msgspec.Struct, frozen=True):
    """`current` is None while the base model serves.

    `judged` is the digest of the annotations that the last round saw, and `judged_on` its base
    model. After a rollback they are `held`: no round runs until the annotations change. Of two
    copies of a store, the one that `changed` later is right.
    """

    format: int
    current: Annotated[str, msgspec.Meta(pattern=VERSION_ID)] | None = None
    judged: str | None = None
    judged_on: str | None = None
    held: bool = False
    changed: float = 0.0

    def moved(self, **changes: Any) -> "Pointer":
        # A change is later than the state that it started from, whatever this machine's clock says.
        changed = max(time.time(), self.changed + 0.001)
        return msgspec.structs.replace(self, changed=changed, **changes)

    def encode(self) -> bytes:
        return msgspec.json.format(msgspec.json.encode(self)) + b"\n"

    @classmethod
    def decode(cls, content: bytes, place: str) -> "Pointer":
        try:
            if msgspec.json.decode(content, type=_AnyPointer).format > FORMAT:
                raise JadwalError(f"{place} was written by a later release; upgrade Jadwal")
            return msgspec.json.decode(content, type=cls)
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise DamagedPointer(
                f"{place} is damaged ({error}); name a version to `jadwal models rollback`"
            ) from None


class _AnyPointer(msgspec.Struct):
    format: int
