"""No module needs itself, even through an import in a function, under `TYPE_CHECKING`, or by `import_module`."""

import ast
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import pytest

import paravent

# The one circle allowed, which the public kit sets: a game names its sheet, and `Sheet.system` is that game.
GAME_OF = {
    f"paravent.systems.{game}.sheet": f"paravent.systems.{game}"
    for game in ("fish8", "face8", "d6", "ghostbusters", "sagas")
}
GAME_OF["paravent.rules.sheets.sheet_data"] = "paravent.rules.system"


def imported(source, package):
    """Every dotted name that the source imports."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = [package.rsplit(".", node.level - 1)[0]] if node.level else []
            yield from (".".join(filter(None, [*base, node.module, alias.name])) for alias in node.names)


def named(source, package):
    """The modules that its strings may name: in full, as in `module:name`, or within its package if it imports so."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            name = node.value.partition(":")[0]
            if "." in name:
                yield name
            if "import_module(" in source:
                yield f"{package}.{name.lstrip('.')}"


def circle(root):
    """One circle of imports in the package at `root`, or None."""
    paths = {".".join(path.relative_to(root.parent).with_suffix("").parts): path for path in root.rglob("*.py")}
    files = {name.removesuffix(".__init__"): (path, name.rpartition(".")[0]) for name, path in paths.items()}
    graph = {}
    for module, (path, package) in files.items():
        source = path.read_text(encoding="utf-8")
        needs = {name if name in files else name.rpartition(".")[0] for name in imported(source, package)}
        graph[module] = {*needs, *named(source, package)} & files.keys() - {module, GAME_OF.get(module)}
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        return error.args[1][::-1]
    return None


def test_the_package_has_no_import_circle():
    assert circle(Path(paravent.__file__).parent) is None


@pytest.mark.parametrize(
    "source",
    [
        "def late():\n    from box import a",
        "if TYPE_CHECKING:\n    from .a import A",
        "import_module('box.a')",
        "[import_module(f'{__package__}.{name}') for name in ('a', 'c')]",
        "LATE = 'box.a:A'",
    ],
)
def test_a_hidden_circle_is_found(tmp_path, source):
    (root := tmp_path / "box").mkdir()
    (root / "a.py").write_text("import box.b")
    assert circle(root) is None
    (root / "b.py").write_text(source)
    assert set(circle(root)) == {"box.a", "box.b"}
