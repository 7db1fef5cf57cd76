"""Imports run one way. Those inside functions count too."""

import ast
import graphlib
from pathlib import Path

ROOT = Path(__file__).parent.parent

# Each layer imports only from its own line and from those above it.
LAYERS = """
    errors
    files
    languages
    lexicon text
    ranking
    index
    matching
    suggester
    dictionaries
    loading
    ngrams
    checkers
    projects
    domain editors spark
    evaluation
    cli
    __init__ __main__
"""
LEVELS = {name: level for level, line in enumerate(LAYERS.splitlines()) for name in line.split()}


def imports():
    """Each module of the package, with the package's modules that it imports."""
    files = {
        ".".join(path.relative_to(ROOT).with_suffix("").parts): path
        for path in ROOT.glob("simsearch/**/*.py")
    }
    compiled = {f"simsearch.{stub.stem}" for stub in ROOT.glob("simsearch/*.pyi")}

    def module(name):
        """The module that is, or that holds, a dotted name."""
        while name and name not in compiled:
            for candidate in (name, f"{name}.__init__"):
                if candidate in files:
                    return candidate
            name = name.rpartition(".")[0]
        return None

    return {name: set(map(module, imported_names(path))) - {None, name} for name, path in files.items()}


def imported_names(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def level(module):
    return LEVELS[module.split(".")[1]]


def test_no_layer_imports_a_later_one():
    graph = imports()
    assert "simsearch.index.engine" in graph["simsearch.suggester"]
    assert [(name, other) for name in graph for other in graph[name] if level(other) > level(name)] == []


def test_no_modules_import_each_other():
    graphlib.TopologicalSorter(imports()).prepare()  # raises a CycleError that names them
