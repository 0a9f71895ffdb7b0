"""Where compiled code is kept between runs."""

import hashlib
import os
import sys
import tempfile
from atexit import register
from functools import cache
from importlib.metadata import version
from pathlib import Path
from shutil import rmtree

from platformdirs import user_cache_path


@cache
def cache_folder() -> Path:
    """A writable folder, named after everything that goes into the code.

    Numba by itself notices a change only in the file of the function called, not in its callees'.
    """
    package = Path(__file__).parents[2]
    digest = hashlib.sha256(f"{package} {sys.version} {version('numba')}".encode())
    for part in ("bitboard", "engine", "network"):
        for source in sorted((package / part).rglob("*.py")):
            digest.update(source.read_bytes())
    root = os.environ.get("STORTOK_CACHE") or user_cache_path("stortok", appauthor=False)
    folder = Path(root) / f"engine-{digest.hexdigest()[:16]}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        # A private folder: Numba unpickles what it finds, so a shared one would not be safe.
        scratch = tempfile.mkdtemp(prefix="stortok-")
        register(rmtree, scratch, ignore_errors=True)
        folder = Path(scratch) / folder.name
        folder.mkdir()
    return folder
