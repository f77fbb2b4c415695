"""What the benchmarks share: finding the program, timing a process and printing a table."""
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ.get("STARBENCH_BUILD", ROOT / "build")).resolve()
STARBENCH = BUILD / "starbench"


@dataclass(frozen=True)
class Measurement:
    seconds: float
    cpu_seconds: float
    peak_megabytes: float
    output: str


def measure(*command: object, status: int = 0) -> Measurement:
    """Runs a command to its end. Any other exit status ends the benchmark."""
    with tempfile.TemporaryFile("w+") as output:
        began = time.perf_counter()
        process = subprocess.Popen([str(word) for word in command], stdout=output, stderr=subprocess.STDOUT)
        _, wait_status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - began
        process.returncode = os.waitstatus_to_exitcode(wait_status)
        output.seek(0)
        text = output.read()
    if process.returncode != status:
        sys.exit(f"{' '.join(map(str, command))} exited with {process.returncode}:\n{text[-2000:]}")
    return Measurement(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6, text)


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """A temporary folder that also holds the cache of optima, which therefore starts empty."""
    with tempfile.TemporaryDirectory(prefix="starbench-") as folder:
        os.environ["XDG_CACHE_HOME"] = str(Path(folder) / "cache")
        yield Path(folder)


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    for row in [header, ["---"] * len(header), *rows]:
        print("| " + " | ".join(row) + " |")
