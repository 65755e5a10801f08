"""How functions are compiled, and where the machine code is kept between runs."""

import contextlib
import hashlib
import logging
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
import platformdirs
from numba.core.caching import FunctionCache
from numba.core.event import Listener, register
from numpy.typing import NDArray

log = logging.getLogger(__name__)

#: An array, or one record of an array. Kernels index these freely, which no static type follows.
Array = NDArray[Any]
Record = Any

#: In a kernel, widens any whole number to a signed 64-bit one.
as_int = cast(Callable[[Any], int], np.int64)

Function = TypeVar("Function", bound=Callable[..., Any])


def _cache_folder() -> Path:
    # Numba notices a change only in a function's own file, yet kernels inline their callees.
    # A folder for each state of the sources keeps stale code from running.
    features = Path(__file__).resolve().parent
    sources = [*features.glob("*.py"), *features.with_name("tagger").glob("*.py")]
    texts = sorted(text for path in sources if b"features.compiled" in (text := path.read_bytes()))
    others = (features / name for name in ("letters.py", "compiled.py"))
    digest = hashlib.sha256(b"".join([*texts, *map(Path.read_bytes, others)]))
    return platformdirs.user_cache_path("jadwal") / digest.hexdigest()[:16]


class _Cache(FunctionCache):  # type: ignore[misc]
    """Loads machine code without first importing Numba's whole compiler, and SciPy with it.

    That import is a third of a short run, and kernels that allocate nothing need none of it.
    """

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        with contextlib.suppress(OSError):
            return self._load_overload(sig, target_context)


class _Announcer(Listener):  # type: ignore[misc]
    """Says once why the first run pauses."""

    announced = False

    def on_start(self, event: Any) -> None:
        if not self.announced and event.data["dispatcher"].__module__.startswith("jadwal."):
            self.announced = True
            log.info("Compiling for this machine; this takes about 15 seconds, once")

    def on_end(self, event: Any) -> None:
        pass


CACHE_FOLDER = _cache_folder()
register("numba:compile", _Announcer())


def kernel(function: Function) -> Function:
    """Compile a function that works on its caller's arrays and allocates none.

    Without Numba's runtime (`_nrt`), passing an array costs no atomic reference counting.
    """
    compiled = numba.njit(function, nogil=True, error_model="numpy", _nrt=False)
    users_folder, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(CACHE_FOLDER)
    # Numba raises this when it finds nowhere to write; the kernel then compiles on each start.
    with contextlib.suppress(RuntimeError):
        compiled._cache = _Cache(function)
    numba.config.CACHE_DIR = users_folder
    return cast(Function, compiled)
