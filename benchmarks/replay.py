"""Times a large replay in headless Chromium."""
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from measuring import STARBENCH, measure, print_table, scratch_folder

# Added to the replay page. It waits for the first picture, then jumps to a far step on each of 60 frames.
SCRUBBER = """<script type="module">
const frame = () => new Promise(requestAnimationFrame);
while (!document.body.dataset.step) await frame();
const opened = performance.now();
const bar = document.getElementById("scrub");
for (let i = 0; i < 60; i++) {
  bar.value = Math.floor(((i * 0.618) % 1) * bar.max);
  bar.dispatchEvent(new Event("input"));
  await frame();
}
console.log(`timed ${bar.max} ${opened} ${(performance.now() - opened) / 60}`);
</script>"""


def replay_rows(folder: Path) -> list[list[str]]:
    chromium = shutil.which("chromium") or sys.exit("Timing the replay needs chromium on PATH.")
    page, side = folder / "replay.html", 317
    (folder / "open.map").write_text(
        f"type octile\nheight {side}\nwidth {side}\nmap\n" + ("." * side + "\n") * side
    )
    ends = ["--start", "0,0", "--goal", f"{side - 1},{side - 1}"]
    measure(STARBENCH, "solve", folder / "open.map", *ends, "--algorithm", "dijkstra,astar", "--html", page)
    page.write_text(page.read_text().replace("</body>", SCRUBBER + "</body>"))

    flags = ["headless", "disable-gpu", "disable-quic", "no-first-run", "disable-background-networking"]
    flags += ["disable-component-update", "disable-sync", "enable-logging=stderr", "window-size=1400,900"]
    flags += ["remote-debugging-port=0", f"user-data-dir={folder / 'profile'}"] + ["no-sandbox"] * (
        os.geteuid() == 0
    )
    command = ["timeout", "30", chromium, *(f"--{flag}" for flag in flags), page.as_uri()]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as browser:
        timings = (re.search(r"timed (\d+) ([\d.]+) ([\d.]+)", line) for line in browser.stderr or [])
        timed = next(filter(None, timings), None)
        browser.terminate()
        browser.communicate()
    if not timed:
        sys.exit("Chromium did not finish the replay.")
    return [
        [f"opening a replay of {int(timed[1]):,} expansions", "1 s", f"{float(timed[2]) / 1000:.2f} s"],
        ["scrubbing it", "30 frames a second", f"{1000 / float(timed[3]):.0f} frames a second"],
    ]


def main() -> None:
    with scratch_folder() as folder:
        print_table(["what", "target", "measured"], replay_rows(folder))


if __name__ == "__main__":
    main()
