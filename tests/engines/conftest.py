import pytest

from tests.corpora import ENGLISH, FRENCH, SPANISH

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
