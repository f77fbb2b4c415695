import graphlib
import re
from collections import defaultdict

INCLUDE = re.compile(r'^#include "(\w+/\w+)/', re.M)


def test_folders_depend_on_each_other_in_one_direction(root):
    uses = defaultdict(set)
    for file in [*root.glob("algorithms/*/**/*.?pp"), *root.glob("harness/*/**/*.?pp")]:
        folder = "/".join(file.relative_to(root).parts[:2])
        uses[folder] |= set(INCLUDE.findall(file.read_text(encoding="utf-8"))) - {folder}
    assert "harness/results" in uses["harness/report"]
    graphlib.TopologicalSorter(uses).prepare()  # It raises CycleError, naming the folders.
    assert not [used for folder in uses if folder.startswith("algorithms")
                for used in uses[folder] if used.startswith("harness")]
