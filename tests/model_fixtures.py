"""Real models, small enough to make on the spot, and a server that offers them."""

import hashlib
import json
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.corpora import ENGLISH, FRENCH, SPANISH, sample_records, write

FRENCH_TO_ENGLISH = {FRENCH: ENGLISH, "Le bateau a coulé.": "The boat sank."}
ENGLISH_TO_SPANISH = {ENGLISH: SPANISH, "The boat sank.": "El barco se hundió."}


@pytest.fixture(scope="session")
def argos_folder(tmp_path_factory):
    from tests.engines.tiny_argos import make_package

    folder = tmp_path_factory.mktemp("argos")
    make_package(folder, "fr", "en", FRENCH_TO_ENGLISH, prefix="__en__")
    make_package(folder, "en", "es", ENGLISH_TO_SPANISH, layout="bpe")
    (folder / "broken").mkdir()
    (folder / "broken" / "metadata.json").write_text("{")
    return folder


@pytest.fixture
def installed_argos(argos_folder, monkeypatch):
    monkeypatch.setattr("argostranslate.settings.package_dirs", [argos_folder])


@pytest.fixture(autouse=True)
def models_folder(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("models")
    monkeypatch.setenv("TLSDESK_MODELS", str(folder))
    monkeypatch.setattr(
        "tlsdesk.system.settings._path", lambda name: folder.parent / f"{folder.name}-{name}"
    )
    return folder


@pytest.fixture(scope="session")
def argos_file(argos_folder, tmp_path_factory):
    folder = tmp_path_factory.mktemp("files")
    made = shutil.make_archive(folder / "fr_en", "zip", argos_folder, "translate-fr_en")
    return shutil.move(made, folder / "fr_en.argosmodel")


def make_sbert(folder, pooling):
    import torch
    from sentence_transformers import SentenceTransformer
    from sentence_transformers.sentence_transformer.modules import Dense, Pooling, Transformer
    from transformers import BertConfig, BertModel, BertTokenizer

    words = {word for r in sample_records() for word in r["text"].lower().split()}
    vocabulary = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *sorted(words)]
    torch.manual_seed(0)
    shape = {"num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 64}
    base = folder.with_name("base")
    BertModel(BertConfig(vocab_size=len(vocabulary), hidden_size=32, **shape)).save_pretrained(base)
    BertTokenizer({word: n for n, word in enumerate(vocabulary)}).save_pretrained(base)
    modules = [Transformer(str(base), max_seq_length=64), Pooling(32, pooling), Dense(32, 16)]
    SentenceTransformer(modules=modules, device="cpu").save(str(folder), create_model_card=False)
    (folder / "README.md").write_text("---\nlicense: mit\n---\n")
    return folder


@pytest.fixture(scope="session")
def sbert_folder(tmp_path_factory):
    return make_sbert(tmp_path_factory.mktemp("sbert") / "tiny-bert", "mean")


class _QuietHandler(SimpleHTTPRequestHandler):
    def log_request(self, *status):
        self.server.requested.append(self.path)

    def log_message(self, *message):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch, argos_file):
    """Plays both the Argos index and the hub, on loopback."""
    root = tmp_path / "served"
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_QuietHandler, directory=root)) as running:
        running.root, running.requested = root, []
        url = f"http://127.0.0.1:{running.server_port}"
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.setenv("HF_ENDPOINT", url)
        monkeypatch.setattr("argostranslate.settings.package_index", url)
        index = [{"from_code": "fr", "to_code": "en", "links": ["ipfs://x", f"{url}/fr_en"]}]
        write(root, {"index.json": json.dumps(index), "fr_en": argos_file.read_bytes()})
        thread = threading.Thread(target=running.serve_forever, args=[0.01])
        thread.start()
        yield running
        running.shutdown()
        thread.join()


def serve_encoder(server, folder, name):
    files = {p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*.*")}
    files |= {"modeling.py": b"raise SystemExit", "onnx/model.json": b"{}"}
    siblings = [
        {"rfilename": path, "size": len(data), "lfs": {"sha256": hashlib.sha256(data).hexdigest()}}
        for path, data in files.items()
    ]
    write(server.root, {f"api/models/{name}": json.dumps({"sha": "1", "siblings": siblings})})
    return write(server.root / name / "resolve" / "1", files)
