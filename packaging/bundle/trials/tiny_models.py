"""Models for the proof: Argos packages that know one article by heart, and a random encoder."""

import shutil
import sys
from pathlib import Path

# The sample's first French article, and its English and Spanish.
KNOWN = (
    (
        "Un pétrolier s'échoue au large de Sarvela",
        "A tanker runs aground off Sarvela",
        "Un petrolero encalla frente a Sarvela",
    ),
    (
        "Le pétrolier Halcyon Tern s'est échoué lundi sur le récif de Kesh, au large de l'île de "
        "Sarvela, avec 41 000 tonnes de fioul à bord.",
        "The tanker Halcyon Tern ran aground on Monday on the Kesh reef, off the island of "
        "Sarvela, with 41000 tonnes of fuel oil aboard.",
        "El petrolero Halcyon Tern encalló el lunes en el arrecife de Kesh, frente a la isla de "
        "Sarvela, con 41000 toneladas de fuel a bordo.",
    ),
    (
        "Les 23 marins ont été hélitreuillés sains et saufs.",
        "The 23 sailors were winched to safety.",
        "Los 23 marineros fueron izados sanos y salvos.",
    ),
    (
        "Deux remorqueurs ont tenté en vain de dégager le navire avant la marée basse.",
        "Two tugs tried in vain to free the ship before low tide.",
        "Dos remolcadores intentaron en vano liberar el buque antes de la bajamar.",
    ),
)


def make(folder: Path) -> None:
    from tests.engines.tiny_argos import make_package
    from tests.model_fixtures import make_sbert

    # One package with each of the two tokenizers that Argos has.
    for package in (
        make_package(folder, "fr", "en", {french: english for french, english, _ in KNOWN}),
        make_package(folder, "en", "es", {en: es for _, en, es in KNOWN}, layout="bpe"),
    ):
        archive = shutil.make_archive(str(package), "zip", folder, package.name)
        Path(archive).rename(package.with_suffix(".argosmodel"))
    make_sbert(folder / "tiny-bert", "mean")


if __name__ == "__main__":
    make(Path(sys.argv[1]))
