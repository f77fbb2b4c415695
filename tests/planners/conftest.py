import json
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).resolve().parent


@pytest.fixture
def planner():
    """Gives the variant that runs a script of this folder."""
    def variant(script, *arguments, **keys):
        return {"name": "mine", "command": [sys.executable, "-S", str(HERE / script), *arguments], **keys}
    return variant


@pytest.fixture
def write_suite(starbench):
    def write(*variants, **keys):
        return starbench.write("suite.yaml", json.dumps({**keys, "variants": variants}))
    return write


@pytest.fixture
def run(starbench, write_suite):
    """Runs one variant on the instances, on one thread, and gives the rows."""
    def rows(variant, *instances, status):
        starbench("run", write_suite(variant, instances=instances), "-o", "out", "-j", 1, status=status)
        return starbench.rows("out")
    return rows
