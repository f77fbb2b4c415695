"""What the benchmarks share: finding the program, timing a process, writing a suite and printing a table."""
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ.get("STARBENCH_BUILD", ROOT / "build")).resolve()
STARBENCH = BUILD / "starbench"

Entry = dict[str, object]


@dataclass(frozen=True)
class Measurement:
    seconds: float
    cpu_seconds: float
    user_seconds: float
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
    megabytes = usage.ru_maxrss * 1024 / 1e6
    return Measurement(seconds, usage.ru_utime + usage.ru_stime, usage.ru_utime, megabytes, text)


def quickest(rounds: int, *command: object, status: int = 0) -> Measurement:
    return min((measure(*command, status=status) for _ in range(rounds)), key=lambda taken: taken.seconds)


def generated(kind: str, side: int, queries: int, seed: int = 1) -> Entry:
    return {"generate": {"kind": kind, "width": side, "seed": seed}, "random": {"count": queries}}


def write_suite(folder: Path, instances: Sequence[Entry], variants: Sequence[Entry], **keys: object) -> Path:
    suite = folder / "suite.yaml"
    suite.write_text(json.dumps({"instances": instances, "variants": variants, **keys}))
    return suite


def run_suite(suite: Path, *options: object) -> Measurement:
    """The results go to `out`, beside the suite."""
    return measure(STARBENCH, "run", suite, "-o", suite.parent / "out", "--overwrite", *options)


def summaries(suite: Path) -> dict[str, Any]:
    """By variant, from the suite's last run."""
    variants = json.loads((suite.parent / "out/summary.json").read_text())["variants"]
    return {variant["name"]: variant for variant in variants}


def time_an_expansion(summary: Any) -> float:
    return float(summary["time_ns"]["total"] / summary["expanded"]["total"])


def duration_text(seconds: float) -> str:
    scale, unit = (1, "s") if seconds >= 1 else (1e3, "ms") if seconds >= 1e-3 else (1e6, "µs")
    value = seconds * scale
    return f"{value:.{1 if value < 10 else 0}f} {unit}"


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """A temporary folder that also holds the cache of optima, which therefore starts empty."""
    with tempfile.TemporaryDirectory(prefix="starbench-") as folder:
        os.environ["XDG_CACHE_HOME"] = str(Path(folder) / "cache")
        yield Path(folder)


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    for row in [header, ["---"] * len(header), *rows]:
        print("| " + " | ".join(row) + " |")
