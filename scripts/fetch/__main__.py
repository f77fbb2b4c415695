"""Downloads zip archives and puts their maps and scenarios in one new folder, whole or not at all.

The arguments are the folder and the archives' addresses. The exit status is starbench's.
"""
from __future__ import annotations

import errno
import http.client
import shutil
import signal
import sys
import tempfile
import urllib.request
import zipfile
import zlib
from pathlib import Path, PureWindowsPath

MAX_BYTES = 4_000_000_000
MACHINE_FAULTS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.ENOMEM)


class Refusal(Exception):
    """What is wrong, and what to do."""


def printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


def show_progress(text: str) -> None:
    if sys.stderr.isatty():
        print(f"\r\x1b[K{printable(text)}", end="", file=sys.stderr, flush=True)


def download(url: str, archive: Path) -> None:
    if not url.lower().startswith(("http://", "https://")):
        raise Refusal(f"{url}: the address must start with http:// or https://; check --base-url")
    with urllib.request.urlopen(url, timeout=60) as reply, archive.open("wb") as file:
        promised = int(reply.headers.get("Content-Length", 0))
        while block := reply.read(1 << 16):
            file.write(block)
            if max(promised, file.tell()) > MAX_BYTES:
                raise Refusal(f"{url}: this is past the limit of 4 GB for an archive")
            whole = f" of {promised / 1e6:.1f}" if promised else ""
            show_progress(f"{url.rpartition('/')[2]}: {file.tell() / 1e6:.1f}{whole} MB")
        if file.tell() < promised:
            raise Refusal(f"{url}: it stopped after {file.tell():,} of {promised:,} bytes; try again")


def unpack(url: str, archive: Path, folder: Path) -> None:
    """Uses only the last part of each entry's name, so that maps lie beside their scenarios."""
    with zipfile.ZipFile(archive) as entries:
        if sum(entry.file_size for entry in entries.infolist()) > MAX_BYTES:
            raise Refusal(f"{url}: unpacked, this is past the limit of 4 GB for an archive")
        unpacked = 0
        for entry in entries.infolist():
            path = PureWindowsPath(entry.filename)  # It knows both kinds of slash.
            if path.anchor or ".." in path.parts:
                raise Refusal(f"{url}: '{entry.filename}' points outside its folder; use another mirror")
            if entry.is_dir() or path.name.startswith(".") or path.suffix not in (".map", ".scen"):
                continue
            if (folder / path.name).exists():
                raise Refusal(f"{url}: two entries are called '{path.name}'; unpack this archive yourself")
            with entries.open(entry) as source, (folder / path.name).open("wb") as target:
                shutil.copyfileobj(source, target)
            unpacked += 1
            show_progress(f"{url.rpartition('/')[2]}: unpacking {path.name}")
    if unpacked == 0:
        raise Refusal(f"{url}: this archive has no .map or .scen file; check --base-url")


def add_archive(url: str, archive: Path, folder: Path) -> None:
    try:
        download(url, archive)
        unpack(url, archive, folder)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise Refusal(f"{url}: this is not a sound zip archive ({error}); try again, or check --base-url")
    except (OSError, ValueError, http.client.HTTPException) as error:
        if getattr(error, "errno", None) in MACHINE_FAULTS:
            raise
        raise Refusal(f"{url}: cannot fetch it ({error}); check the network, or use a mirror's --base-url")
    finally:
        show_progress("")


def fetch(folder: Path, urls: list[str]) -> None:
    if folder.exists() and any(folder.iterdir()):
        raise Refusal(f"{folder}: this folder already has files; remove it, or choose another with -o")
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".fetch-", dir=folder.parent) as scratch:
        draft = Path(scratch, "files")
        draft.mkdir()
        for url in urls:
            add_archive(url, Path(scratch, "archive.zip"), draft)
        draft.rename(folder)
    maps, scenarios = (len(list(folder.glob(pattern))) for pattern in ("*.map", "*.scen"))
    print(printable(f"Unpacked {maps:,} .map and {scenarios:,} .scen files into {folder}"))


def main() -> int:
    # Exiting by an exception removes the scratch folder.
    for ending in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(ending, lambda number, frame: sys.exit(128 + number))
    try:
        fetch(Path(sys.argv[1]), sys.argv[2:])
    except Refusal as refusal:
        print(printable(str(refusal)), file=sys.stderr)
        return 2
    except OSError as error:
        print(printable(f"{sys.argv[1]}: cannot write it: {error.strerror}"), file=sys.stderr)
        return 3 if error.errno in MACHINE_FAULTS else 2
    return 0


sys.exit(main())
