"""What the package imports, counting imports in functions and those for the type checker."""

import ast
import re
import sys
import tomllib
from functools import cache
from graphlib import TopologicalSorter
from importlib.metadata import packages_distributions
from pathlib import Path

ROOT = Path(__file__).parent.parent


def imported(node):
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.Import):
            yield from (alias.name for alias in child.names)
        elif isinstance(child, ast.ImportFrom):
            assert not child.level, "Imports are absolute."
            yield from (f"{child.module}.{alias.name}" for alias in child.names)
        elif not isinstance(child, ast.expr):
            yield from imported(child)


@cache
def imports():
    return {
        ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): set(
            imported(ast.parse(path.read_bytes()))
        )
        for path in (ROOT / "reporter").rglob("*.py")
    }


def test_no_module_imports_itself_by_way_of_others():
    # import-linter's acyclic contract takes a subpackage for one module, and so refuses data/check/.
    graph = {
        module: {name if name in imports() else name.rpartition(".")[0] for name in names}
        for module, names in imports().items()
    }
    TopologicalSorter(graph).prepare()


def test_every_imported_package_is_declared_with_a_bound():
    def plain(name):
        return re.sub(r"[-_.]+", "-", name).lower()

    required = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    declared = {plain(re.split("[>=]=", line)[0]) for line in required if re.search("[>=]=", line)}
    packages = {name.partition(".")[0] for names in imports().values() for name in names}
    providers = packages_distributions()
    foreign = packages - sys.stdlib_module_names - {"reporter"}
    assert not {name for name in foreign if declared.isdisjoint(map(plain, providers.get(name, [])))}
