"""What the benchmarks share: their arguments, the independent scorers and a stopwatch."""

import argparse
import gzip
import importlib.util
import json
import sys
import time
from pathlib import Path


def arguments(description):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="the corpora; the scorers are in ../tools from it")
    return parser


def scorer(data, name):
    return _script(data.parent / "tools" / f"{name}.py")


def fitting(name="fit_weights"):
    return _script(Path(__file__).parents[2] / "packaging" / f"{name}.py")


def _script(path):
    sys.dont_write_bytecode = True
    spec = importlib.util.spec_from_file_location(path.stem, path)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def timed(work, *args, **kwargs):
    start = time.perf_counter()
    result = work(*args, **kwargs)
    return result, time.perf_counter() - start


def print_row(*cells):
    shown = (f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in cells)
    print("| " + " | ".join(shown) + " |", flush=True)


def news_sentences(data, count):
    with gzip.open(data / "t17" / "libya" / "articles.jsonl.gz") as records:
        lines = (line for record in records for line in json.loads(record)["text"].split("\n"))
        return list(dict.fromkeys(line for line in lines if 60 <= len(line) <= 400))[:count]
