import shutil
import socket
import zipfile

import pytest

from tests.corpora import write
from tests.model_fixtures import serve_encoder
from tlsdesk.domain.errors import InputError, ModelError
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


def test_offline_a_download_says_so(monkeypatch):
    with socket.socket() as never_listening:
        never_listening.bind(("127.0.0.1", 0))
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{never_listening.getsockname()[1]}")
        with pytest.raises(ModelError, match="If this machine is offline"):
            models.install("distiluse")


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
