import json
import os
import shutil
import socket
import ssl
import subprocess
import sys
import zipfile
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import psutil
import pytest

from tests.corpora import write
from tests.model_fixtures import serve_encoder
from tlsdesk.domain.errors import InputError, ModelError
from tlsdesk.engines.encoders.registry import load_encoder
from tlsdesk.engines.translators.argos import Argos, ArgosModel
from tlsdesk.workspace import CancelledError, models

VECTORS = "2 3\nport 1 0 0\nbateau 0 1 0\n"


def own():
    return {model.name: model for model in models.all_models() if model.origin == "installed here"}


def test_a_package_installs_from_its_file_and_can_be_removed(argos_file, models_folder):
    for _ in range(2):
        [model] = models.install(str(argos_file))
    assert (model.name, model.kind, model.size > 0) == ("translate-fr_en", "Argos package", True)
    assert models.language_pairs(["fr", "en"])[0][2:4] == ("direct", "Argos fr → en")
    models.remove([model.name])
    assert list(models_folder.iterdir()) == []


def test_what_argos_translate_installed_is_found_but_left_alone(installed_argos):
    pairs = {pair[:2]: pair for pair in models.language_pairs(["fr", "es", "de"])}
    assert pairs["fr", "es"].reach == "pivot"
    assert pairs["fr", "de"][2:] == ("missing", "", ("translate-en_de",))
    with pytest.raises(InputError, match="installed by Argos Translate"):
        models.remove(["translate-fr_en"])


@pytest.fixture
def pack(installed_argos, tmp_path, monkeypatch, models_folder):
    models.install(str(write(tmp_path, {"wiki.fr.align.vec": VECTORS}) / "wiki.fr.align.vec"))
    models.pack([], tmp_path / "a.tlsmodels")
    monkeypatch.setattr("argostranslate.settings.package_dirs", [])
    models.remove(["fasttext-fr"])
    return tmp_path / "a.tlsmodels"


def test_a_pack_carries_models_to_another_machine(pack):
    models.install(str(pack))
    assert own().keys() == {"fasttext-fr", "translate-fr_en", "translate-en_es"}


def rewrite(path, change):
    with zipfile.ZipFile(path) as old:
        files = change({name: old.read(name) for name in old.namelist()})
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as new:
        for name, data in files.items():
            new.writestr(name, data)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda p: p.write_bytes(p.read_bytes()[:-100]), "damaged"),
        (lambda p: p.write_bytes(p.read_bytes().replace(b"bateau", b"gateau")), "damaged"),
        (lambda p: rewrite(p, lambda f: f | {"fasttext-fr/words.txt": b"x"}), "checksums"),
        (lambda p: rewrite(p, lambda f: f | {"../../../out": b"x"}), "leaves its folder"),
        (lambda p: rewrite(p, lambda f: f | {"a\\..\\out": b"x"}), "leaves its folder"),
        (lambda p: rewrite(p, lambda f: f | {"zeros": bytes(10**8)}), "expands more than"),
        (lambda p: rewrite(p, lambda f: dict.fromkeys(map(str, range(10_001)), b"")), "10,000"),
    ],
)
def test_a_spoiled_pack_is_refused_whole(pack, models_folder, spoil, cause):
    spoil(pack)
    with pytest.raises(ModelError, match=cause):
        models.install(str(pack))
    assert list(models_folder.iterdir()) == []


def test_a_package_whose_model_does_not_run_is_refused(argos_folder, tmp_path, models_folder):
    folder = shutil.copytree(argos_folder / "translate-fr_en", tmp_path / "package")
    (folder / "model" / "model.bin").write_bytes(b"\6\0\0\0")
    with pytest.raises(ModelError, match="translate-fr_en failed"):
        models.install(str(folder))
    assert list(models_folder.iterdir()) == []


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("wiki.fr.vec", "port 1 0 0", "first line"),
        ("wiki.fr.vec", "2 3\nport 1 0\n", "lacks its 3 numbers"),
        ("wiki.fr.vec", "2 3\nport 1 0 0\n", "ends after 1"),
        ("words.vec", VECTORS, "no language"),
    ],
)
def test_bad_vectors(tmp_path, name, content, cause):
    with pytest.raises(ModelError, match=cause):
        models.install(str(write(tmp_path, {name: content}) / name))


def test_a_pair_downloads_from_the_index(server):
    assert [model.name for model in models.install("fr-en")] == ["translate-fr_en"]
    with pytest.raises(ModelError, match="no way from fr to de"):
        models.install("fr-de")


def test_a_cancelled_download_leaves_nothing(server, models_folder):
    def cancel_once_begun(stage, done, total):
        if done:
            raise CancelledError

    with pytest.raises(CancelledError):
        models.install("fr-en", progress=cancel_once_begun)
    assert list(models_folder.iterdir()) == []


def test_norwegian_tagalog_and_both_chinese_scripts_download_and_route(
    server, argos_folder, tmp_path
):
    index = []
    for code in ("nb", "tl", "zt", "zh"):
        folder = shutil.copytree(argos_folder / "translate-fr_en", tmp_path / code / "package")
        metadata = json.loads((folder / "metadata.json").read_text()) | {"from_code": code}
        (folder / "metadata.json").write_text(json.dumps(metadata))
        shutil.make_archive(server.root / code, "zip", folder.parent)
        link = f"http://127.0.0.1:{server.server_port}/{code}.zip"
        index.append({"from_code": code, "to_code": "en", "links": [link]})
    write(server.root, {"index.json": json.dumps(index)})
    topics = [SimpleNamespace(articles_by_language={"la": 1, "no": 2, "fil": 3, "zh": 4, "en": 9})]
    wanted = [need.download for need in models.needs(topics)]
    assert wanted == ["zh-en", "tl-en", "nb-en", ""]
    for request in ("no-en", "tl-en", "zt-en"):
        models.install(request)
    routes = [need.pair.route for need in models.needs(topics)]
    assert routes == ["Argos zh → en", "Argos fil → en", "Argos no → en", ""]

    models.install("zh-en")
    used = []
    with patch.object(ArgosModel, "translate", lambda m, s, **_: used.append((m.name, *s)) or s):
        Argos().models()["zh", "en"].translate(["會議於週五舉行", "会议于周五举行"])
    assert used == [("translate-zh_en", "会议于周五举行"), ("translate-zt_en", "會議於週五舉行")]


def test_a_failed_download_names_its_cause(server, monkeypatch):
    def cause(**environment):
        with patch.dict(os.environ, environment), pytest.raises(ModelError) as raised:
            models.install("distiluse")
        return str(raised.value)

    assert "has no such model" in cause()
    with socket.socket() as never_listening:
        never_listening.bind(("127.0.0.1", 0))
        closed = f"http://127.0.0.1:{never_listening.getsockname()[1]}"
        assert "127.0.0.1 refused the connection" in cause(HF_ENDPOINT=closed)
        direct = {"no_proxy": "", "NO_PROXY": ""}
        assert "the proxy that leads to" in cause(http_proxy=closed, **direct)
    secure = os.environ["HF_ENDPOINT"].replace("http:", "https:")
    assert "no secure connection" in cause(HF_ENDPOINT=secure)
    proxy = os.environ["HF_ENDPOINT"]
    assert "the proxy refused" in cause(HF_ENDPOINT=secure, https_proxy=proxy, **direct)
    assert "proxy setting" in cause(all_proxy="gopher://127.0.0.1:0", **direct)
    monkeypatch.setattr(server.RequestHandlerClass.func, "do_GET", lambda h: h.send_error(403))
    assert "refused the request" in cause()


@pytest.mark.skipif(sys.platform != "linux", reason="only there can a file be the system's store")
def test_a_download_trusts_the_certificates_that_the_system_does(server, tmp_path, monkeypatch):
    make = "openssl req -x509 -newkey ed25519 -nodes -keyout key -out cert -subj /CN=mirror"
    names = ["-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run([*make.split(), *names], cwd=tmp_path, check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "cert", tmp_path / "key")
    accept = server.get_request
    server.get_request = lambda: (tls.wrap_socket(accept()[0], server_side=True), ("", 0))
    monkeypatch.setenv("HF_ENDPOINT", f"https://127.0.0.1:{server.server_port}")
    with pytest.raises(ModelError, match="does not trust the certificate of 127"):
        models.install("distiluse")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "cert"))
    with pytest.raises(ModelError, match="has no such model"):
        models.install("distiluse")


def test_mapped_files_are_released_before_they_move(tmp_path, monkeypatch):
    vectors = str(write(tmp_path, {"wiki.es.align.vec": "1 2\nmar 1 0\n"}) / "wiki.es.align.vec")
    [model] = models.install(vectors)
    mapped, rename = [], Path.rename

    def is_mapped():
        return any(str(model.folder) in each.path for each in psutil.Process().memory_maps())

    monkeypatch.setattr(Path, "rename", lambda *paths: mapped.append(is_mapped()) or rename(*paths))
    for change in (lambda: models.install(vectors), lambda: models.remove([model.name])):
        load_encoder("fasttext")
        assert is_mapped()
        change()
    assert mapped == [False] * 3


@pytest.mark.parametrize("path", ["usb/a.argosmodel", "./usb/model", "/usb/model", "served/x"])
def test_a_mistyped_path_is_never_sent_to_a_server(server, tmp_path, monkeypatch, path):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(ModelError, match="no such file"):
        models.install(path)
    assert server.requested == []


def test_an_encoder_downloads_without_its_code_and_only_if_intact(server, sbert_folder):
    served = serve_encoder(server, sbert_folder, "acme/tiny")
    [model] = models.install("acme/tiny")
    assert (model.name, model.licence) == ("tiny", "mit")
    assert not [path for path in server.requested if "modeling.py" in path or "onnx" in path]
    (served / "model.safetensors").write_bytes(b"cut short")
    with pytest.raises(ModelError, match="arrived damaged"):
        models.install("acme/tiny")
    assert own()["tiny"] == model
