import shutil
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.corpora import SPANISH, sample_records, write
from tests.model_fixtures import make_sbert
from tlsdesk.domain.errors import InputError, ModelError
from tlsdesk.engines.encoders import builtin, conversion
from tlsdesk.engines.encoders.registry import load_encoder
from tlsdesk.engines.encoders.sbert import HEAD_FILE, ConvertedEncoder, LibraryEncoder
from tlsdesk.workspace import Method, RunSettings, models
from tlsdesk.workspace.projects import SAMPLE_FOLDER

TEXTS = [record["text"] for record in sample_records()]


def test_the_builtin_encoder_is_small():
    assert builtin.TABLE.stat().st_size <= 25_000_000


def test_jobs_that_start_together_share_one_builtin_encoder():
    script = """
from concurrent.futures import ThreadPoolExecutor
from tlsdesk.engines.encoders.builtin import builtin_encoder
jobs = ThreadPoolExecutor(3)
print(len({job.result() for job in [jobs.submit(builtin_encoder) for _ in range(3)]}))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "1\n"


@pytest.mark.parametrize(
    "fishing",
    [
        "Los pescadores bloquearon el puerto.",
        "Рыбаки заблокировали порт.",
        "Οι ψαράδες απέκλεισαν το λιμάνι.",
        "أغلق الصيادون الميناء.",
        "渔民封锁了港口。",
    ],
)
def test_the_builtin_encoder_matches_across_languages(fishing):
    english = ["Fishermen blocked the port.", "The minister resigned.", "Oil killed the birds."]
    encoder = load_encoder("builtin")
    assert (encoder.encode(english, "en") @ encoder.encode([fishing], "")[0]).argmax() == 0


@given(st.lists(st.text() | st.sampled_from(TEXTS), min_size=1, max_size=5))
def test_a_vector_is_of_unit_length_or_empty_and_ignores_its_batch(texts):
    encoder = load_encoder("builtin")
    vectors = encoder.encode(texts, "en")
    assert set(np.linalg.norm(vectors, axis=1).round(3)) <= {0, 1}
    assert np.allclose(vectors[-1], encoder.encode(texts[-1:], "en")[0], atol=1e-4)


def test_search_by_meaning_crosses_languages(sample):
    found = [sample.article(i) for i in sample.search_by_meaning("Rücktritt des Verkehrsministers")]
    assert {article.lang for article in found[:3]} == {"en", "es", "it"}
    assert all("Brannet" in article.text for article in found[:3])
    assert len(found) < 20
    assert sample.search_by_meaning("?") == []


def test_a_converted_model_agrees_with_the_library(sbert_folder, tmp_path):
    conversion.prepare(sbert_folder, tmp_path / "converted")
    ours = ConvertedEncoder(tmp_path / "converted", "").encode(TEXTS, "")
    theirs = LibraryEncoder(sbert_folder, "").encode(TEXTS, "")
    assert (ours * theirs).sum(axis=1).min() > 0.999
    assert ((ours @ theirs.T).argmax(axis=1) == np.arange(len(TEXTS))).all()


def test_a_model_that_cannot_be_converted_runs_through_the_library(tmp_path):
    conversion.prepare(make_sbert(tmp_path / "max", "max"), tmp_path / "prepared")
    assert not (tmp_path / "prepared" / HEAD_FILE).exists()
    assert LibraryEncoder(tmp_path / "prepared", "").encode(TEXTS[:2], "").shape == (2, 16)


def test_aligned_vectors(tmp_path):
    files = {
        "wiki.fr.align.vec": "3 2\nport 1 0\nbateau 0 1\na\xa0b 1 1 \n",
        "wiki.en.align.vec": "2 2\r\nboat 0 1\r\nharbour 1 0\r\n",
    }
    models.install(str(write(tmp_path / "usb", files)))
    encoder = load_encoder("fasttext")
    cosines = (
        encoder.encode(["Le Bateau.", "?"], "fr") @ encoder.encode(["harbour", "boat"], "en").T
    )
    assert cosines.tolist() == [[0, 1], [0, 0]]
    with pytest.raises(ModelError, match=r"wiki\.es\.align\.vec"):
        encoder.encode([SPANISH], "es")


def test_a_folder_of_models_is_read_whatever_the_case_of_their_suffixes(tmp_path):
    files = {"wiki.fr.align.VEC": "1 2\nport 1 0\n", "wiki.en.align.vec": "1 2\nboat 0 1\n"}
    installed = models.install(str(write(tmp_path / "usb", files)))
    assert [model.name for model in installed] == ["fasttext-en", "fasttext-fr"]


def test_an_unknown_encoder_is_named_with_the_choices(sample):
    with pytest.raises(InputError, match="'distiluse' is not installed; choose from builtin"):
        sample.draft(RunSettings("en", method=Method(encoder="distiluse")))


OFFLINE_SCRIPT = """
import logging, sys
attempts = []
def forbid(event, arguments):
    if event.startswith("socket.") and event != "socket.gethostname":
        attempts.append(event)
        raise OSError("sockets are forbidden")
import urllib3  # Makes a socket on import, only to ask whether IPv6 exists.
sys.addaudithook(forbid)
logging.basicConfig(level=logging.DEBUG)
from tlsdesk.engines.encoders.sbert import ConvertedEncoder
from tlsdesk.workspace import Method, RunSettings, Workspace
with Workspace("p.tlsdesk", create=True) as workspace:
    workspace.import_paths([sys.argv[1]])
    method = Method(encoder="tiny-bert")
    settings = RunSettings("en", sources=("fr",), method=method, translator="argos")
    timeline = workspace.draft(settings)
    workspace.export(timeline, "a.pdf")
    del ConvertedEncoder.encode  # The second run must find every vector in the cache.
    assert workspace.draft(settings).entries == timeline.entries
assert all(entry.translated_by for entry in timeline.entries)
assert "torch" not in sys.modules
assert not attempts, attempts
"""


def test_the_whole_job_runs_with_sockets_forbidden_and_logs_no_text(
    sbert_folder, argos_file, tmp_path
):
    models.install(str(shutil.copytree(sbert_folder, tmp_path / "usb" / "tiny-bert")))
    models.install(str(argos_file))
    command = [sys.executable, "-c", OFFLINE_SCRIPT, SAMPLE_FOLDER]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    assert (tmp_path / "a.pdf").exists()
    assert not [word for word in ("Sarvela", "Halcyon") if word in done.stdout + done.stderr]
