import ast
import re
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

ROOT = Path(__file__).parents[1]


def plain(requirement):
    return re.sub(r"[_.]", "-", re.match(r"[\w.-]+", requirement)[0]).lower()


def test_whatever_the_source_imports_is_declared():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    declared = set(map(plain, settings["project"]["dependencies"]))
    imported = set()
    for path in (ROOT / "tlsdesk").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                imported |= {name.name.split(".")[0] for name in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                imported.add(node.module.split(".")[0])
    homes, libraries = packages_distributions(), imported - {"tlsdesk", *sys.stdlib_module_names}
    assert "numpy" in libraries
    assert {name for name in libraries if declared.isdisjoint(map(plain, homes[name]))} == set()


def test_every_benchmark_finds_what_it_imports():
    """The workers of peers run under another Python."""
    paths = [p for p in (ROOT / "tests" / "benchmarks").glob("*.py") if "worker" not in p.stem]
    names = ", ".join(f"tests.benchmarks.{path.stem}" for path in paths)
    assert "tests.benchmarks.speed" in names
    subprocess.run([sys.executable, "-c", f"import {names}"], cwd=ROOT, check=True)
