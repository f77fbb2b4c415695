"""Quoted YAML text over several lines, as PyYAML writes a grid."""
import json

import pytest
import yaml

WIDE = "." * 100 + "\n" + "@" * 99 + ".\n" + "." * 100
REST = "  queries: [{start: [0, 0], goal: [0, 1]}]\nvariants: [{algorithm: astar}]\n"


@pytest.mark.parametrize("ending", ["", "\n"])
@pytest.mark.parametrize("style", [{}, {"default_style": '"'}, {"default_flow_style": True}, {"indent": 4},
                                   {"canonical": True}, {"line_break": "\r\n"}], ids=str)
def test_a_grid_as_pyyaml_dumps_it(starbench, style, ending):
    instance = {"grid": WIDE + ending, "moves": 4, "queries": [{"start": [0, 0], "goal": [0, 2]}]}
    suite = {"name": "it's", "instances": [instance], "variants": [{"algorithm": "astar"}]}
    [row] = starbench.run_suite(yaml.dump(suite, **style))
    assert row["cost"] == 200


@pytest.mark.parametrize("start", ["instances:\n- grid:", "instances:\n- &first grid:",
                                   "instances: &all # comment\n- &first\n  grid: &rows"])
def test_anchors_do_not_change_the_indent_needed(starbench, start):
    assert starbench.run_suite(f"{start} '..\n\n   ..'\n{REST}")[0]["cost"] == 1
    suite = starbench.write("suite.yaml", f"{start} '..\n\n  ..'\n{REST}")
    assert "not closed" in starbench("run", suite, status=2).stderr


@pytest.mark.parametrize("grid, message", [('"..\n    ..', "not closed"), ("'..\n    ..'", "has spaces"),
                                           ("'..\n\n    ..\n\n    .'", "this row has 1 cell")])
def test_a_mistake_is_reported_where_the_quote_opens(starbench, grid, message):
    suite = starbench.write("suite.yaml", f"instances:\n- grid: {grid}\n{REST}")
    said = starbench("run", suite, status=2).stderr
    assert "suite.yaml:2:" in said and message in said


def test_an_emoji_as_json_dumps_it(starbench):
    names = ["rocket 🚀é𠮷", r"\ud83d\ude80", "\\🚀"]
    suite = {"instances": [{"grid": ["S.G"]}],
             "variants": [{"algorithm": "astar", "name": name} for name in names]}
    assert [row["variant"] for row in starbench.run_suite(json.dumps(suite))] == names


def test_a_backslash_outside_json_is_no_escape(starbench):
    name = r"\ud83d\ude80"
    suite = f"instances: [{{grid: [S.G]}}]\nvariants: [{{algorithm: astar, name: '{name}'}}]\n"
    assert starbench.run_suite(suite)[0]["variant"] == name
