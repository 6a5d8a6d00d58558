"""Distil the built-in encoder from distiluse, using word lists only and no corpus.

    pip install wordfreq
    tlsdesk models install distiluse
    python packaging/distil_encoder.py CACHE_FOLDER

Each frequent word is embedded alone and centred on its language. The commonest words get a row
each, and the rest share rows by stem. A row's length falls with its frequency (Arora et al., 2017).
"""

import hashlib
import sys
import zlib
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
import wordfreq
from scipy.cluster.vq import kmeans2, vq
from scipy.sparse import csr_array

from tlsdesk.engines.encoders.builtin import (
    MAIN_LANGUAGES,
    SHORTEST_STEM,
    TABLE,
    pieces,
    split_words,
)
from tlsdesk.engines.encoders.protocol import unit_rows
from tlsdesk.engines.encoders.registry import load_encoder
from tlsdesk.text.folding import fold

OTHER = ("nl", "pl", "uk", "tr", "fa", "ja", "ko", "sv", "id", "ca", "bg", "hu", "fi", "ur")
# Words embedded, words given a row of their own, and stems, for each language.
SIZES = dict.fromkeys(MAIN_LANGUAGES, (45_000, 16_000, 6_000)) | dict.fromkeys(
    OTHER, (10_000, 4_000, 1_200)
)
SIZES["en"] = (45_000, 36_000, 2_000)
DIMENSIONS, BYTES_A_ROW = 256, 64
HALF_WEIGHT_FREQUENCY = 3e-4
WHITENING = 0.25


def word_list(lang: str) -> dict[str, float]:
    frequencies = wordfreq.get_frequency_dict(lang)
    whole = (
        w for w in frequencies if split_words(fold(w)) == [fold(w)] and not any(map(str.isdigit, w))
    )
    return {word: frequencies[word] for word, _ in zip(whole, range(SIZES[lang][0]), strict=False)}


def embed(lang: str, words: list[str], cache: Path) -> np.ndarray:
    path = cache / f"{lang}.npy"
    if not path.exists():
        print("Embedding", lang, flush=True)
        # The lists fold a final sigma, which the model has never seen so.
        spelled = [word[:-1] + "ς" if word.endswith("σ") else word for word in words]
        np.save(path, load_encoder("distiluse").encode(spelled, lang).astype(np.float16))
    vectors = np.load(path).astype(np.float32)
    return vectors - vectors.mean(axis=0)


def choose_entries(lists: dict[str, dict[str, float]]) -> dict[str, int]:
    entries = dict.fromkeys(fold(w) for lang in lists for w in list(lists[lang])[: SIZES[lang][1]])
    stems: list[str] = []
    for lang, words in lists.items():
        mass: Counter[str] = Counter()
        for word, frequency in words.items():
            if (folded := fold(word)) not in entries:
                stem = folded[: max(SHORTEST_STEM + 1, len(folded) - 2)]
                mass[stem] += frequency * (stem not in entries)
        stems += (stem for stem, _ in mass.most_common(SIZES[lang][2]))
    return {entry: row for row, entry in enumerate(sorted({*entries, *stems}))}


def fit_rows(
    lists: dict[str, dict[str, float]], entries: dict[str, int], cache: Path
) -> tuple[np.ndarray, np.ndarray]:
    """Each row is the mean of the words that will be looked up in it, by their frequency."""
    sums = np.zeros((len(entries), 512), np.float32)
    peak = np.zeros(len(entries))
    for lang, words in lists.items():
        shares: dict[tuple[int, int], float] = defaultdict(float)
        for column, (word, frequency) in enumerate(words.items()):
            if piece := next(pieces(fold(word), entries), None):
                shares[entries[piece], column] = frequency
        matrix = csr_array(
            (list(shares.values()), np.array(list(shares)).T),
            (len(entries), len(words)),
            np.float32,
        )
        sums += matrix @ embed(lang, list(words), cache)
        peak = np.maximum(peak, matrix.sum(axis=1))
    return unit_rows(sums), HALF_WEIGHT_FREQUENCY / (HALF_WEIGHT_FREQUENCY + peak)


def reduce(rows: np.ndarray, random: np.random.Generator) -> np.ndarray:
    variances, axes = np.linalg.eigh(rows.T @ rows)
    projection = axes[:, -DIMENSIONS:] / variances[-DIMENSIONS:] ** WHITENING
    # A random turn spreads the variance evenly over the parts that are quantised.
    turn = np.linalg.qr(random.normal(size=(DIMENSIONS, DIMENSIONS)))[0]
    return unit_rows(rows @ (projection @ turn).astype(np.float32))


def quantise(rows: np.ndarray, random: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    parts = np.split(rows, BYTES_A_ROW, axis=1)
    sample = random.choice(len(rows), 30_000, replace=False)
    books = [kmeans2(part[sample], 256, 12, minit="points", seed=random)[0] for part in parts]
    codes = [vq(part, book)[0] for part, book in zip(parts, books, strict=True)]
    return np.array(codes, np.uint8).T.copy(), np.array(books, np.float32)


def main(cache: Path) -> None:
    cache.mkdir(parents=True, exist_ok=True)
    random = np.random.default_rng(0)
    lists = {lang: word_list(lang) for lang in SIZES}
    entries = choose_entries(lists)
    rows, weights = fit_rows(lists, entries, cache)
    codes, codebooks = quantise(reduce(rows, random), random)
    np.savez(
        TABLE,
        entries=np.frombuffer(zlib.compress("\n".join(entries).encode(), 9), np.uint8),
        codes=codes,
        codebooks=codebooks,
        weights=(weights * rows.any(axis=1)).astype(np.float16),
        version=hashlib.sha256(codes.tobytes()).hexdigest()[:12],
    )
    print(f"{len(entries):,} rows, {TABLE.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
