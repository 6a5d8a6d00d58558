"""fastText's aligned word vectors (Joulin et al., 2018): one file a language, in one space."""

from collections.abc import Sequence
from functools import partial
from itertools import islice
from pathlib import Path

import numpy as np

from tlsdesk.domain.errors import ModelError
from tlsdesk.domain.languages import language_name
from tlsdesk.domain.models import Model
from tlsdesk.domain.progress import Progress
from tlsdesk.engines.encoders.protocol import Vectors
from tlsdesk.engines.encoders.word_sums import sum_words
from tlsdesk.text.words import words

NAME = "fasttext"
_ROWS_KEPT = 200_000
_MOST_DIMENSIONS = 4096
_LONGEST_LINE = 100_000
_ROWS_A_STEP = 1000
# The files list words by frequency, so a word's rank says how little it tells.
_HALF_WEIGHT_RANK = 100


def model_name(lang: str) -> str:
    return f"{NAME}-{lang}"


def prepare(source: Path, target: Path, progress: Progress) -> None:
    """Keep the commonest words, in a form that is memory-mapped and not parsed."""
    with source.open("rb") as file:
        lines = iter(partial(file.readline, _LONGEST_LINE), b"")
        header = next(lines, b"").removeprefix(b"\xef\xbb\xbf").split()
        if len(header) != 2 or not all(map(bytes.isdigit, header)):
            raise ModelError("its first line should give the number of words and of dimensions")
        count, dimensions = min(int(header[0]), _ROWS_KEPT), int(header[1])
        if not count or not 0 < dimensions <= _MOST_DIMENSIONS:
            raise ModelError(f"it must have some words, and 1 to {_MOST_DIMENSIONS} dimensions")
        entries: list[bytes] = []
        rows = []
        for line in islice(filter(bytes.strip, lines), count):
            # Only an ASCII space separates: some words hold other spaces.
            word, *numbers = line.rstrip(b" \r\n").split(b" ")
            try:
                rows.append(np.array(numbers, np.float32).reshape(dimensions).astype(np.float16))
            except ValueError as error:
                raise ModelError(
                    f"word {len(rows) + 1:,} lacks its {dimensions} numbers"
                ) from error
            entries.append(word)
            if len(rows) % _ROWS_A_STEP == 0:
                progress(f"Reading {source.name}", len(rows), count)
    if len(rows) < count:
        raise ModelError(f"it ends after {len(rows):,} of its {int(header[0]):,} words")
    target.mkdir()
    np.save(target / "vectors.npy", np.array(rows))
    (target / "words.txt").write_bytes(b"\n".join(entries))


class AlignedVectors:
    is_instant = True

    def __init__(self, models: Sequence[Model]) -> None:
        self.version = " ".join([NAME, *(f"{model.name}:{model.version}" for model in models)])
        self._folders = {model.name: model.folder for model in models if model.folder}
        self._tables = {
            name: np.load(folder / "vectors.npy", mmap_mode="r")
            for name, folder in self._folders.items()
        }
        if len({table.shape[1] for table in self._tables.values()}) > 1:
            raise ModelError(
                "The installed fastText vectors differ in size, so they are not aligned"
            )
        self._ranks: dict[str, dict[str, int]] = {}

    def encode(self, sentences: Sequence[str], lang: str) -> Vectors:
        name = model_name(lang)
        if name not in self._tables:
            raise ModelError(
                f"No fastText vectors for {language_name(lang)}; install wiki.{lang}.align.vec"
            )
        if name not in self._ranks:
            try:
                listed = (self._folders[name] / "words.txt").read_bytes()
            except OSError as error:
                raise ModelError(f"{name} was removed or is damaged; install it again") from error
            entries = listed.decode(errors="replace").split("\n")
            self._ranks[name] = dict(zip(entries, range(len(entries)), strict=True))
        ranks, table = self._ranks[name], self._tables[name]

        def vectors_of(known: list[str]) -> Vectors:
            rows = np.array([ranks[word] for word in known], dtype=np.int64)
            weights = (rows + 1) / (rows + 1 + _HALF_WEIGHT_RANK)
            return np.asarray(table[rows] * weights[:, None], dtype=np.float32)

        known = ([word for word in words(text.lower()) if word in ranks] for text in sentences)
        return sum_words(known, vectors_of)
