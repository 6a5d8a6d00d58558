"""Small invented corpora for tests."""

import json
import random
from datetime import date, timedelta

from tlsdesk.workspace.projects import SAMPLE_FOLDER

SPANISH = (
    "El puerto de Sarvela cerró este lunes por el temporal, según informó el Gobierno de la isla."
)
FRENCH = (
    "Le port de Sarvela a fermé lundi à cause de la tempête, a annoncé le gouvernement de l'île."
)
ENGLISH = "The port of Sarvela closed on Monday because of the storm, the island's government said."


def write(root, files):
    for name, content in files.items():
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return root


def json_lines(path, records):
    write(path.parent, {path.name: "".join(json.dumps(record) + "\n" for record in records)})
    return path


def sample_records():
    lines = (SAMPLE_FOLDER / "articles.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


def sample_as_folders(root):
    """In the layout `<lang>/spill/<date>/<n>.txt`."""
    files = {
        f"{r['lang']}/spill/{r['published']}/{number}.txt": f"{r['title']}\n{r['text']}"
        for number, r in enumerate(sample_records())
    }
    return write(root, files)


def many_articles(path, count):
    """Enough text to keep the worker processes busy."""
    choose = random.Random(0)
    words = [w for r in sample_records() if r["lang"] == "en" for w in r["text"].split()]
    records = (
        {
            "published": str(date(2024, 1, 1) + timedelta(days=number % 300)),
            "text": " ".join(choose.choices(words, k=600)),
        }
        for number in range(count)
    )
    return json_lines(path, records)


def all_articles(workspace, topic=None):
    return [workspace.article(article_id) for article_id in workspace.article_ids(topic)]


QUAY_DAY = date(2024, 3, 18)
QUAY = {
    "Post": "Police killed at least 46 protesters in the port of Sarvela on Monday, doctors said.",
    "Star": "On Monday police shot and killed 52 protesters who were marching through Sarvela.",
    "Matin": "La police a tué lundi plus de cinquante manifestants dans le port de Sarvela.",
    "Times": "President Brannet was wounded Monday in an attack on his palace that killed 7 men.",
    "Mail": "Governor Dorval refused on Monday to sign the treaty with the mainland.",
    "Globe": "Lawyers demanded on Monday that Brannet resign.",
    "Lens": "In this photo, divers inspect the sunken ferry on Monday.",
    "Diario": "La orquesta estrenó una sinfonía ante un teatro lleno de niños y de maestros.",
}


def quay_records():
    """One eventful day. The Herald carries the Post's sentence, and Italian has only other days."""
    rows = [
        ("fr", "2024-03-18", "Matin", f"{QUAY['Matin']} Les écoles sont restées fermées."),
        ("es", "2024-03-18", "Diario", f"{QUAY['Diario']} Las entradas se agotaron pronto."),
        ("en", "2024-03-19", "Herald", f"{QUAY['Post']} Rain is expected along the coast."),
        *(
            ("en", "2024-03-19", outlet, f"{QUAY[outlet]} The {outlet} has asked for a comment.")
            for outlet in ("Post", "Star", "Times", "Mail", "Globe", "Lens")
        ),
        ("en", "2024-05-06", "Post", "Police in Sarvela opened a new station. It has ten rooms."),
        ("it", "2023-01-09", "Eco", "La squadra ha vinto il campionato dopo una lunga partita."),
    ]
    return [dict(zip(("lang", "published", "outlet", "text"), row, strict=True)) for row in rows]
