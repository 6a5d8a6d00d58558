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
