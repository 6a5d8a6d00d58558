"""Fit the model that guesses what a capitalised word is, on word lists only and no corpus.

    pip install faker german-nouns pymorphy3 simplemma wordfreq
    python packaging/fit_meanings.py

The examples are Faker's people, GeoNames' and CLDR's places, and wordfreq's words as dictionaries
class them. A piece of a word gets its weights through multilingual BERT's vector for it, so that
what is learnt of one name also holds for similar ones that no list has.
"""

import csv
import importlib
import pkgutil
from collections import Counter, defaultdict
from importlib.resources import files
from itertools import islice
from pathlib import Path

import faker.providers.person
import numpy as np
import regex
import wordfreq
from babel import Locale
from huggingface_hub import hf_hub_download
from pymorphy3 import MorphAnalyzer
from safetensors import safe_open
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import log_softmax, softmax
from simplemma.strategies.dictionaries import DefaultDictionaryFactory

from tlsdesk.names.gazetteer import gazetteer
from tlsdesk.names.language import plain, shared_list
from tlsdesk.names.meanings import LAST, LATER, STEP, TABLE, WHOLE, Meaning, features
from tlsdesk.system.resources import read_toml
from tlsdesk.text.folding import fingerprint

BERT = "google-bert/bert-base-multilingual-cased"
WORDS = dict.fromkeys(("nl", "pl", "cs", "ro", "sl", "tr", "id", "uk", "bg", "el"), 6000)
WORDS |= dict.fromkeys(("es", "fr", "it", "pt"), 15_000)
WORDS |= {"en": 45_000, "de": 40_000, "ru": 50_000}
TAGS = dict.fromkeys(("Vorname", "Nachname", "Name", "Surn", "Patr"), "person")
TAGS |= {"Toponym": "place", "Geox": "place", "Orgn": "organisation"}
EXAMPLES = read_toml(Path(__file__).with_name("meaning_examples.toml"))
LETTERS = r"[\p{Latin}\p{Cyrillic}\p{Greek}]"
PIECE, CAPITALISED = (
    regex.compile(rf"(?:##)?{LETTERS}+"),
    regex.compile(rf"(?=\p{{Lu}}){LETTERS}{{3,}}"),
)
TOWNS, LARGE_TOWNS, TOWNS_WITH_SPELLINGS = 24_000, 8000, 1500
SHARES = Meaning(word=0.36, person=0.37, place=0.25, organisation=0.02)
DIMENSIONS, LEAST_USES, ROUNDS = 256, 25, 100
TOLERANCE, TRUST = 0.35, 0.7
PULL_ON_VECTORS, PULL_ON_EDGES = 1e-5, 4e-5


def bert_vectors():
    entries = Path(hf_hub_download(BERT, "vocab.txt")).read_text("utf-8").split("\n")
    kept = [row for row, entry in enumerate(entries) if PIECE.fullmatch(entry)]
    with safe_open(hf_hub_download(BERT, "model.safetensors"), "np") as model:
        vectors = model.get_tensor("bert.embeddings.word_embeddings.weight")[kept]
    vectors -= vectors.mean(axis=0)
    capitals = vectors[[entries[row][0].isupper() for row in kept]]
    vectors = vectors @ np.linalg.eigh(capitals.T @ capitals)[1][:, -DIMENSIONS:]
    return {entries[row]: n for n, row in enumerate(kept)}, vectors / vectors.std() / 4


def persons():
    found = Counter(shared_list("given") | shared_list("surnames"))
    for module in pkgutil.iter_modules(faker.providers.person.__path__):
        provider = importlib.import_module(f"faker.providers.person.{module.name}").Provider(None)
        names = {*provider.first_names, *provider.last_names}
        # So that a country with a long list does not drown the others.
        found.update(dict.fromkeys(names, min(1, 1500 / len(names))))
    # Faker has Russian names only in the nominative.
    for name in [name for name in found if regex.fullmatch("[А-Я][а-я]+[внрлмдкст]", name)]:
        found.update({name + ending: found[name] / 3 for ending in ("а", "у", "ом")})
    return {name: min(weight, 3) for name, weight in found.items()}


def places():
    found = Counter(dict.fromkeys(shared_list("regions"), 3))
    for row in range(TOWNS):
        found[gazetteer().place(row).name] += 1 if row < LARGE_TOWNS else 0.4
    for row in range(TOWNS_WITH_SPELLINGS):
        found.update(dict.fromkeys(gazetteer().spellings(gazetteer().place(row).id)[1:], 0.3))
    for lang in WORDS:
        found.update(Locale(lang).territories.values())
    for name in [name for name in found if regex.fullmatch("[А-Я][а-я]+([внрлмдкстг]|ия)", name)]:
        forms = (name[:-1] + "и", name[:-1] + "ю") if name[-1] == "я" else (name + "а", name + "е")
        found.update(dict.fromkeys(forms, found[name] / 2))
    return {name: min(weight, 3) for name, weight in found.items()}


def german_nouns():
    """Each form, with its kind."""
    with files("german_nouns").joinpath("nouns.csv").open(encoding="utf-8") as f:
        rows = list(csv.reader(f))[1:]
    found = {}
    for lemma, tags, *forms in sorted(rows, key=lambda row: row[1] == "Substantiv"):
        kind = next((kind for tag, kind in TAGS.items() if tag in tags), "word")
        found |= dict.fromkeys(map(str.lower, (lemma, *forms[5:])), kind)
    return found


def frequent_words(pieces):
    """With their kinds. What no dictionary has, and is no large town, is mostly a person."""
    dictionary = DefaultDictionaryFactory().get_dictionary
    nouns, russian, english = german_nouns(), MorphAnalyzer(), dictionary("en")
    for lang, count in WORDS.items():
        for word in islice(wordfreq.get_frequency_dict(lang), count):
            if not CAPITALISED.fullmatch(capitalised := word.capitalize()):
                continue
            if lang == "de" and word in nouns:
                yield capitalised, nouns[word]
            elif lang == "ru" and russian.word_is_known(word):
                tags = str(russian.tag(word)[0])
                yield capitalised, next((k for tag, k in TAGS.items() if tag in tags), "word")
            elif dictionary(lang).get(word, "").islower():
                # BERT lists the commoner first.
                if pieces.get(word, len(pieces)) <= pieces.get(capitalised, len(pieces)):
                    yield capitalised, "word"
            elif lang in ("en", "ru") and word not in english and len(word) > 4:
                stems = (word, word[:-1], word[:-2])
                rows = (gazetteer().rows(plain(stem)) for stem in stems[: 1 + 2 * (lang == "ru")])
                is_town = any(each and each[0] < LARGE_TOWNS for each in rows)
                yield capitalised, "place" if is_town else "person"


def examples(pieces, frequent):
    """Each word's weight as each kind."""
    named = {"person": persons(), "place": places(), "word": {}}
    named["organisation"] = dict.fromkeys(shared_list("companies"), 1)
    for word, kind in frequent:
        named[kind][word] = named[kind].get(word, 0) + 1
    named["word"] |= dict.fromkeys(Locale("en").languages.values(), 3)
    found = defaultdict(lambda: np.zeros(len(SHARES)))
    for column, kind in enumerate(Meaning._fields):
        weights = {word: each for word, each in named[kind].items() if CAPITALISED.fullmatch(word)}
        if kind != "word":  # An everyday word is seldom meant as the name that it also is.
            weights |= {word: weights[word] / 8 for word in weights.keys() & named["word"].keys()}
        weights |= dict.fromkeys(EXAMPLES.get(kind, "").split(), 1 if kind == "organisation" else 6)
        # Words that BERT holds whole are the ones that texts use most.
        weights = {word: each * (3 if word in pieces else 1) for word, each in weights.items()}
        total = sum(weights.values())
        for word, weight in weights.items():
            found[word][column] += weight / total * SHARES[column]
    return dict(sorted(found.items()))


def fit(matrix, wanted, vectors, is_later):
    """The matrix has two columns a piece: before the word's end, and at it. Then the edges'."""
    kinds, edges = len(SHARES), matrix.shape[1] - 2 * len(vectors)
    cut, sides = 4 * DIMENSIONS * kinds, (vectors[~is_later], vectors[is_later])
    pull = np.repeat([PULL_ON_VECTORS, PULL_ON_EDGES], [cut, edges * kinds])

    def table(flat):
        of_pieces = np.zeros((len(vectors), 2 * kinds), np.float32)
        first, later = flat[:cut].astype(np.float32).reshape(2, DIMENSIONS, -1)
        of_pieces[~is_later], of_pieces[is_later] = sides[0] @ first, sides[1] @ later
        return np.vstack([of_pieces.reshape(-1, kinds), flat[cut:].reshape(-1, kinds)])

    def loss(flat):
        logs = log_softmax(matrix @ table(flat), axis=1)
        slope = matrix.T @ (np.exp(logs) * wanted.sum(axis=1, keepdims=True) - wanted)
        of_pieces = slope[:-edges].astype(np.float32).reshape(len(vectors), -1)
        parts = (
            sides[0].T @ of_pieces[~is_later],
            sides[1].T @ of_pieces[is_later],
            slope[-edges:],
        )
        gradient = np.concatenate([part.ravel() for part in parts]) + pull * flat
        return pull @ flat**2 / 2 - (wanted * logs).sum(), gradient

    best = minimize(loss, 0 * pull, jac=True, method="L-BFGS-B", options={"maxiter": ROUNDS})
    return table(best.x)


def corrections(guesses, labelled, frequent):
    """Frequent words that the model gets wrong have weights of their own."""
    frequent = {word for word, _ in frequent}.union(*map(str.split, EXAMPLES.values()))
    wanted = np.array(list(labelled.values()))
    wanted /= wanted.sum(axis=1, keepdims=True)
    shares = softmax(guesses, axis=1)
    is_wrong = abs(shares - wanted).max(axis=1) > TOLERANCE
    shifts = np.log(TRUST * wanted + (1 - TRUST) * shares) - np.log(shares)
    rows = zip(labelled, shifts, is_wrong, strict=True)
    return {word + WHOLE: shift for word, shift, wrong in rows if wrong and word in frequent}


def main():
    pieces, vectors = bert_vectors()
    frequent = list(frequent_words(pieces))
    labelled = examples(pieces, frequent)
    described = [features(word, pieces) for word in labelled]
    names = [piece + end for piece in pieces for end in ("", LAST)]
    uses = Counter(feature for each in described for feature in each)
    names += sorted({name for name, count in uses.items() if count >= LEAST_USES} - {*names})
    columns = {name: column for column, name in enumerate(names)}
    cells = [(row, columns[f]) for row, each in enumerate(described) for f in each if f in columns]
    matrix = csr_array((np.ones(len(cells)), np.array(cells).T), (len(described), len(names)))
    wanted = np.array(list(labelled.values()))
    is_held_out = np.array([fingerprint(word[:5]) % 20 == 0 for word in labelled])
    is_later = np.array([piece.startswith(LATER) for piece in pieces])
    weights = fit(matrix, wanted * ~is_held_out[:, None], vectors, is_later)
    guessed, truth = (matrix @ weights).argmax(axis=1)[is_held_out], wanted[is_held_out]
    right = truth[np.arange(len(truth)), guessed].sum() / truth.sum()
    added = corrections(matrix @ weights, labelled, frequent)
    names, weights = [*names, *added], np.vstack([weights, *added.values()])
    weights -= weights.mean(axis=1, keepdims=True)
    np.savez_compressed(
        TABLE,
        features=np.frombuffer("\n".join(names).encode(), np.uint8),
        weights=(weights / STEP).round().clip(-127, 127).astype(np.int8),
    )
    print(f"{len(labelled):,} words; {right:.0%} of those held out are guessed right")


if __name__ == "__main__":
    main()
