"""Speed of the encoders and of Argos against their libraries, and the built-in encoder's accuracy.

Downloads distiluse and, as an English to French Argos package, t5-small.
"""

import json
import os
import shutil
import sys
import tempfile
from pathlib import Path
from statistics import mean
from types import SimpleNamespace
from unittest.mock import Mock

import numpy as np
from huggingface_hub import snapshot_download

from tests.benchmarks.common import arguments, news_sentences, print_row, timed
from tlsdesk.engines.encoders.protocol import unit_rows
from tlsdesk.engines.encoders.registry import RECOMMENDED_REPOSITORY, load_encoder
from tlsdesk.engines.encoders.sbert import load_with_library
from tlsdesk.engines.translators.argos import Argos
from tlsdesk.engines.translators.router import Router
from tlsdesk.text.sentences import sentence_spans
from tlsdesk.workspace import models

PARALLEL = {"ar": "arabic", "cs": "czech", "el": "greek", "he": "hebrew", "hi": "hindi"}
FILES = {"allow_patterns": ["*.json", "*.txt", "*.safetensors", "*.model"]}


def encoder_speed(data, folder):
    sentences, library = news_sentences(data, 1000), load_with_library(folder)
    expected, seconds = timed(library.encode, sentences)
    print_row("encoder", "sentences a second", "times the library", "mean cosine")
    print_row("SentenceTransformer.encode", round(len(sentences) / seconds), 1, "")
    for name in ("distiluse", "builtin"):
        vectors, ours = timed(load_encoder(name).encode, sentences, "en")
        cosine = (
            float((vectors * unit_rows(expected)).sum(axis=1).mean()) if name != "builtin" else ""
        )
        print_row(name, round(len(sentences) / ours), f"{seconds / ours:.1f}", cosine)


def counterparts(data):
    def sentences(name, lang):
        texts = (p.read_text("utf-8") for p in sorted(data.glob(f"multiling/{name}/*/articles/*")))
        found = (text[start:end] for text in texts for start, end in sentence_spans(text, lang))
        return [sentence for sentence in found if 60 <= len(sentence) <= 400][:600]

    def cosines(encoder, foreign, lang):
        return encoder.encode(foreign, lang) @ encoder.encode(english, "en").T

    english, shares = sentences("english", "en"), {}
    print_row("language", "counterparts", "share found by the built-in encoder")
    for lang, name in {"fr": "french", **PARALLEL}.items():
        foreign = sentences(name, lang)
        teacher, ours = (cosines(load_encoder(e), foreign, lang) for e in ("distiluse", "builtin"))
        nearest = teacher.argmax(axis=1)
        is_pair = (teacher.argmax(axis=0)[nearest] == np.arange(len(foreign))) & (
            teacher.max(axis=1) > 0.7
        )
        shares[lang] = float((ours.argmax(axis=1) == nearest)[is_pair].mean())
        print_row(lang, int(is_pair.sum()), shares[lang])
    print_row("mean without fr", "", mean(shares[lang] for lang in PARALLEL))


def t5_package(folder):
    from ctranslate2.converters import TransformersConverter

    source = Path(snapshot_download("google-t5/t5-small", **FILES))
    folder.mkdir(parents=True)
    TransformersConverter(str(source)).convert(str(folder / "model"), quantization="int8")
    config = folder / "model" / "config.json"
    config.write_text(json.dumps(json.loads(config.read_text()) | {"add_source_eos": True}))
    shutil.copy(source / "spiece.model", folder / "sentencepiece.model")
    (folder / "metadata.json").write_text('{"from_code": "en", "to_code": "fr"}')
    return folder


def argos_speed(data, folder):
    sys.modules["argostranslate.sbd"] = Mock()  # Its splitters need Stanza, and are not timed.
    import ctranslate2
    from argostranslate import settings, translate
    from argostranslate.package import Package

    sentences = [f"translate English to French: {s}" for s in news_sentences(data, 128)]
    [route] = Router([Argos([t5_package(folder).parent])]).routes("en", "fr")
    no_cache = SimpleNamespace(lookup=lambda *_: {}, keep=lambda *_: None)
    _, ours = timed(list, route.translate(sentences, no_cache))

    # As argostranslate loads it. Its splitter would be downloaded, so it is spared that work.
    model = ctranslate2.Translator(str(folder / "model"), compute_type=settings.compute_type)
    package, whole = Package(folder), SimpleNamespace(split_sentences=lambda text: [text])
    _, theirs = timed(
        lambda: [
            translate.apply_packaged_translation(package, s, model, whole, 1) for s in sentences
        ]
    )
    print_row("Argos, beam 4", "sentences a second", "times the library")
    print_row("argostranslate", f"{len(sentences) / theirs:.1f}", 1)
    print_row("tlsdesk", f"{len(sentences) / ours:.1f}", f"{theirs / ours:.1f}")


def main():
    data = arguments(__doc__).parse_args().data
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["TLSDESK_MODELS"] = scratch
        distiluse = Path(snapshot_download(RECOMMENDED_REPOSITORY, **FILES))
        models.install(str(distiluse))
        encoder_speed(data, distiluse)
        counterparts(data)
        argos_speed(data, Path(scratch) / "argos" / "t5")


if __name__ == "__main__":
    main()
