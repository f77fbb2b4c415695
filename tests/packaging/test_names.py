import re
from collections import defaultdict

PRIVATE = re.compile(r"^namespace \{\n.*?^\}  // namespace\n", re.M | re.S)
TYPE = re.compile(r"^(?:struct|class|enum class) (\w+)(?: final)?(?: :[^{;]*)? \{", re.M)


def test_no_two_types_share_a_name(root):
    """The linker would silently give both the same destructor."""
    files_by_type = defaultdict(list)
    for file in [*root.glob("algorithms/**/*.?pp"), *root.glob("harness/**/*.?pp")]:
        text = PRIVATE.sub("", file.read_text(encoding="utf-8"))
        namespaces = re.findall(r"^namespace ([\w:]+) \{", text, re.M)
        for name in TYPE.findall(text):
            files_by_type["::".join([*namespaces, name])].append(str(file.relative_to(root)))
    assert "starbench::Grid" in files_by_type
    assert {name: files for name, files in files_by_type.items() if len(files) > 1} == {}
