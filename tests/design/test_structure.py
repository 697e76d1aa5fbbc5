"""What keeps the package readable, and that no linter checks."""

import ast
import graphlib
from collections import defaultdict

import grimp

from support import ROOT

PACKAGE = ROOT / "pipeline" / "hexwright"


def type_names(tree):
    """The classes of a module, and its aliases: names in CamelCase at the top level."""
    for node in ast.walk(tree):
        if isinstance(node, ast.ClassDef):
            yield node.name.lstrip("_")
    for node in tree.body:
        if isinstance(node, ast.Assign) and isinstance(target := node.targets[0], ast.Name):
            name = target.id.lstrip("_")
            if name[:1].isupper() and not name.isupper() and "TypeVar" not in ast.unparse(node.value):
                yield name


def test_no_two_types_share_a_name():
    homes = defaultdict(list)
    for path in PACKAGE.rglob("*.py"):
        for name in type_names(ast.parse(path.read_text("utf-8"))):
            homes[name].append(path.relative_to(PACKAGE).as_posix())
    assert {name: paths for name, paths in homes.items() if len(paths) > 1} == {}


def test_no_files_import_each_other_in_a_circle():
    graph = grimp.build_graph("hexwright", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    # Sorting raises CycleError, which names the circle.
    assert len(list(graphlib.TopologicalSorter(imports).static_order())) == len(imports)
