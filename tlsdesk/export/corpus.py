"""Articles as JSON Lines, or in folders as `<lang>/<topic>/<date>/<id>.txt`."""

import json
import re
from collections.abc import Iterable
from pathlib import Path

from tlsdesk.domain.corpus.articles import Article
from tlsdesk.domain.corpus.keywords import Keyword
from tlsdesk.domain.timeline.timelines import Timeline
from tlsdesk.domain.wording import UNSAFE_IN_A_FILE_NAME
from tlsdesk.export.formats.json_file import article_record
from tlsdesk.export.formats.research import as_timeline17
from tlsdesk.export.safe_text import public

_TAKEN_NAMES = re.compile(r"references?|con|prn|aux|nul|com\d|lpt\d|", re.IGNORECASE)


def json_line(article: Article, topic: str) -> bytes:
    record = article_record(public(article)) | {"topic": topic, "text": article.text}
    return (json.dumps(record, ensure_ascii=False, default=str) + "\n").encode()


class CorpusFolder:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._names: dict[str, str] = {}

    def _name(self, topic: str) -> str:
        """One that every system allows, and that no other topic has."""
        if topic not in self._names:
            name = UNSAFE_IN_A_FILE_NAME.sub("_", topic)[:60].strip(". ")
            taken = {other.casefold() for other in self._names.values()}
            while _TAKEN_NAMES.fullmatch(name) or name.casefold() in taken:
                name += "_"
            self._names[topic] = name
        return self._names[topic]

    def add_article(self, article: Article, topic: str) -> None:
        """A text file has no fields, so the title goes first, unless the text holds it already."""
        text = article.text
        if article.title.rstrip("…") not in " ".join(text.split()):
            text = f"{article.title}\n{text}"
        folder = Path(article.lang, self._name(topic), str(article.published or ""))
        self._write(folder / f"{article.id}.txt", f"{text}\n".encode())

    def add_ground_truth(self, truth: Timeline) -> None:
        path = Path(truth.lang, "reference", f"{self._name(truth.topic)}.txt")
        self._write(path, as_timeline17(truth))

    def add_keywords(self, by_topic: dict[str, Iterable[Keyword]]) -> None:
        tree: dict[str, dict[str, list[str]]] = {}
        for topic, keywords in by_topic.items():
            for keyword in (k for k in keywords if not k.excludes and not k.unreviewed):
                languages = tree.setdefault(self._name(topic), {})
                languages.setdefault(keyword.lang, []).append(keyword.phrase)
        if tree:
            self._write(Path("keywords.json"), json.dumps(tree, ensure_ascii=False).encode())

    def _write(self, path: Path, data: bytes) -> None:
        (self._root / path).parent.mkdir(parents=True, exist_ok=True)
        (self._root / path).write_bytes(data)
