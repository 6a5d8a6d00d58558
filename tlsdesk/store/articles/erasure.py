"""Erase articles for good, with all that quotes them. Only their hashes are remembered."""

import hashlib
import json
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache, cached_property
from typing import Any

from tlsdesk.domain.corpus.documents import Document
from tlsdesk.domain.timeline.cuts import cuts_of, is_cut_of
from tlsdesk.domain.timeline.timelines import FOUND_AS
from tlsdesk.store.articles import captures, index, search
from tlsdesk.store.articles.articles import EACH, ids_of, key_of
from tlsdesk.store.file import journal
from tlsdesk.store.file.project import Project
from tlsdesk.store.imports.withdrawal import forget_article
from tlsdesk.store.merge import recorder, versions
from tlsdesk.store.merge.conflicts import ERASURE
from tlsdesk.store.merge.kinds import ARTICLE, ENTRY, TIMELINE
from tlsdesk.store.merge.variants import variants
from tlsdesk.store.merge.versions import Author, Item, Value
from tlsdesk.store.names.rules import forget_spellings
from tlsdesk.text.matching import Phrase, phrase_spans
from tlsdesk.text.overlap import Passages

_FEWEST_WORDS = 6
_HEARD = """SELECT 1 FROM erased WHERE digest = :key
            UNION ALL SELECT 1 FROM conflicts WHERE kind = :kind AND key = :key"""


class Erasure:
    """Made inside the transaction that carries it out, if one does."""

    def __init__(self, project: Project, ids: Sequence[int]) -> None:
        self._project, self._ids = project, ids
        self._given = {"ids": json.dumps(ids)}
        held = ARTICLE.read(project, ids)
        self._keys = {item.key for item in held}
        past = (v.value for item in held for v in versions.history(project, item).values())
        self._wordings = [*(value for [value] in held.values()), *filter(None, past)]
        self._histories = {
            item: history
            for item, history in versions.histories(project, "kind = ?", ENTRY.name).items()
            if any(self._quotes(version.value) for version in history.values())
        }
        citing = project.rows(
            f"SELECT entry_id FROM citations WHERE article_id IN {EACH}", self._given
        )
        uncited = "SELECT id, text FROM entries WHERE id NOT IN (SELECT entry_id FROM citations)"
        citing += ((i,) for i, text in project.rows(uncited) if self._is_theirs(text))
        keys = {item.key for item in ENTRY.read(project, [i for (i,) in citing]) | self._histories}
        self._entries = ENTRY.read(project, keys, "key")
        self._words = self._words_by_item()
        self._passages = {item: Passages(words) for item, words in self._words.items()}

    @property
    def texts(self) -> set[str]:
        """As they are, and as they were before any correction."""
        return {value["text"] for value in self._wordings}

    @cached_property
    def _whole(self) -> Passages:
        return Passages(self.texts)

    def _is_theirs(self, text: str) -> bool:
        """Of a line that cites nothing: it is a passage of theirs, whole or shortened."""
        paragraphs = (paragraph for each in self.texts for paragraph in each.splitlines())
        is_near = len(text.split()) >= _FEWEST_WORDS and self._whole.are_in(text)
        return self._whole.hold(text) or (is_near and any(is_cut_of(text, p) for p in paragraphs))

    def lines(self) -> tuple[list[str], int]:
        """The entries that go, since they are the articles' words, and how many lose a citation."""
        pairs = [(v, self._cleaned(item, v)) for item, held in self._entries.items() for v in held]
        gone = [old["text"] for old, new in pairs if new is None]
        return gone, sum(new is not None and new != old for old, new in pairs)

    def _quotes(self, value: Value) -> list[str]:
        if value and not value["citations"]:
            return [value["text"]] if self._is_theirs(value["text"]) else []
        return [quote for key, quote in (value or {}).get("citations", ()) if key in self._keys]

    def _words_by_item(self) -> dict[Item, set[str]]:
        """Its quotes, and what a machine made of them in any entry, since a merged entry or a
        summary repeats other entries."""
        sql = "SELECT uid AS id FROM timelines WHERE kind = 'summary'"
        summaries = set(ids_of(self._project, sql))
        own: dict[Item, set[str]] = {item: set() for item in self._entries | self._histories}
        made: dict[str, set[str]] = defaultdict(set)
        for item, words in own.items():
            past = (version.value for version in self._histories.get(item, {}).values())
            for value in (*self._entries.get(item, ()), *filter(None, past)):
                words.update(quotes := self._quotes(value))
                if item.owner not in summaries:
                    for quote, wording in self._machine_wordings(value):
                        made[quote].add(wording)
                elif quotes and value["translated_by"]:  # The entry that it repeats may be gone.
                    words.add(value["text"])
        return {i: words.union(*(made[each] for each in words)) for i, words in own.items()}

    def _machine_wordings(self, value: dict[str, Any]) -> Iterator[tuple[str, str]]:
        for quote in self._quotes(value):
            yield from ((quote, cut) for cut in cuts_of(value["shortened"], [quote]).splitlines())
            if value["written_by"]:
                yield quote, value["text"]
        if value["translated_by"] and not value["edited"]:
            for quote in self._quotes(value | {"citations": value["citations"][:1]}):
                yield quote, value["text"]

    def _cleaned(self, item: Item, value: Value) -> Value:
        if value is None:
            return None
        others = [cited for cited in value["citations"] if cited[0] not in self._keys]
        is_said_elsewhere = any(value["text"] in " ".join(quote.split()) for _, quote in others)
        if self._passages[item].are_in(value["text"]) and not is_said_elsewhere:
            return None
        shortened = cuts_of(value["shortened"], [quote for _, quote in others])
        return value | {"citations": others, "shortened": shortened}

    def carry_out(self, originals: Collection[str], author: Author | None) -> None:
        """`originals` are the hashes of the files that hold them. With no author, the deletions
        leave no versions."""
        project, given = self._project, self._given
        with journal.beside_edits(project, author):
            for item, held in self._entries.items():
                cleaned = [self._cleaned(item, value) for value in held]
                if cleaned != held:
                    ENTRY.write(project, item, [*filter(None, cleaned)])
            project.write(f"DELETE FROM topic_articles WHERE article_id IN {EACH}", given)
        for item in self._passages:
            history = versions.history(project, item).items()
            cleaned_history = {
                s: v._replace(value=self._cleaned(item, v.value)) for s, v in history
            }
            versions.replace(project, item, cleaned_history)
            recorder.note_conflict(project, item, variants(ENTRY, cleaned_history))
        self._clear_logs()
        aliases = project.rows(
            f"SELECT hex(identity) FROM aliases WHERE article_id IN {EACH}", given
        )
        _remember(project, [*self._keys, *(key for (key,) in aliases), *originals])
        _remember(project, [*map(_text_digest, self.texts)])
        for key in self._keys:
            forget_article(project, key)
            project.write("DELETE FROM arrivals WHERE kind = 'member' AND key = ?", (key,))
        index.remove_articles(project, self._ids)
        is_gone = cache(self._was_only_in_them)
        forget_spellings(project, is_gone)
        _forget_notices(project, is_gone)

    def _was_only_in_them(self, spelling: str) -> bool:
        phrase = Phrase.of(spelling, open_ended=False)
        if search.holding(self._project, phrase):
            return False
        return any(phrase_spans(text, [phrase]) for text in self.texts)

    def _clear_logs(self) -> None:
        project, given = self._project, self._given
        facts = project.rows(f"SELECT url, source FROM articles WHERE id IN {EACH}", given)
        names = [source.rpartition("/")[2] for _, source in facts if ", " not in source]
        words = [
            *(value[part] for value in self._wordings for part in ("title", "text")),
            *(each for found in self._words.values() for each in found),
        ]
        own = Passages(words)
        cached: list[tuple[Any, ...]] = project.rows(
            "SELECT original, translation FROM translations"
        )
        traces = Passages([*words, *names, *(new for old, new in cached if own.are_in(old))])
        for table, column in (("history", "detail"), ("imports", "name")):
            rows = project.rows(f"SELECT id, {column} FROM {table} WHERE {column} != ''")
            project.write_many(
                f"UPDATE {table} SET {column} = '(erased)' WHERE id = ?",
                (
                    (row_id,)
                    for row_id, text in rows
                    if any(map(traces.are_in, re.split("[“”]", text)))
                ),
            )
        # A cached translation may be of any wording, so only those that entries show are kept.
        project.write(
            "DELETE FROM translations WHERE translation NOT IN (SELECT text FROM entries)"
        )
        project.write("DELETE FROM embeddings")
        project.write("DELETE FROM edits")
        project.write(
            f"""DELETE FROM collection_tasks WHERE kind = 'page' AND (
                url IN (SELECT value FROM json_each(:urls) WHERE value != '')
                OR link IN (SELECT link FROM collection_tasks WHERE article_id IN {EACH}))""",
            given | {"urls": json.dumps([url for url, _ in facts])},
        )


def _forget_notices(project: Project, is_gone: Callable[[str], bool]) -> None:
    """Those that name a word which no article has any more."""

    def is_telling(notice: str) -> bool:
        named = notice.partition(FOUND_AS)[2].removesuffix(".")
        return any(map(is_gone, filter(None, re.split(", | and ", named))))

    def cleaned(stored: str) -> str:
        return json.dumps([notice for notice in json.loads(stored) if not is_telling(notice)])

    for row_id, stored in project.rows("SELECT id, notices FROM timelines"):
        project.write("UPDATE timelines SET notices = ? WHERE id = ?", (cleaned(stored), row_id))
    for item, history in versions.histories(project, "kind = ?", TIMELINE.name).items():
        kept = {
            s: v._replace(value=v.value and v.value | {"notices": cleaned(v.value["notices"])})
            for s, v in history.items()
        }
        if kept != history:
            versions.replace(project, item, kept)
            recorder.note_conflict(project, item, variants(TIMELINE, kept))


def _remember(project: Project, digests: Collection[str]) -> None:
    """Of articles and of files, so that no import or merge brings them back."""
    project.write_many("INSERT OR REPLACE INTO erased VALUES (?, 'unswept')", zip(digests))
    project.write_many("DELETE FROM captures WHERE sha256 = ?", zip(digests))


def remember_file(project: Project, sha256: str) -> None:
    """It has turned out to hold an erased article."""
    if captures.is_kept(project, sha256):
        _remember(project, [sha256])
    project.write("INSERT OR IGNORE INTO erased VALUES (?, 'swept')", (sha256,))


def relatives(project: Project, ids: Sequence[int]) -> tuple[int, list[int]]:
    """How many other articles share these ones' originals, and which are copies of them."""
    sharing, copies = (
        ids_of(
            project,
            f"""SELECT id FROM articles WHERE id NOT IN {EACH}
                AND {column} IN (SELECT {column} FROM articles WHERE id IN {EACH})""",
            {"ids": json.dumps(ids)},
        )
        for column in ("sha256", "duplicate_group")
    )
    return len(sharing), copies


def _text_digest(text: str) -> str:
    """Not its plain hash, which may be a file's."""
    return hashlib.sha256(f"text\0{text}".encode()).hexdigest()


def is_erased(project: Project, document: Document) -> bool:
    """By its text too, since another reading of its file would give it another date."""
    identity = index.identity_of(document)
    return captures.is_erased(project, identity.hex().upper()) or (
        captures.is_erased(project, _text_digest(document.text))
        and not index.find_article(project, identity)
    )


def keep(project: Project, digest: str) -> None:
    """The analyst wants it here, whoever has erased it."""
    project.write("INSERT OR REPLACE INTO erased VALUES (?, 'kept')", (digest,))
    project.write("DELETE FROM conflicts WHERE kind = ? AND key = ?", (ERASURE, digest))


def erased_articles(project: Project, as_in: Project) -> list[int]:
    """Those that the project holds, and that the other has erased."""
    digests = as_in.rows("SELECT digest FROM erased WHERE state != 'kept'")
    found = (index.find_article(project, bytes.fromhex(digest)) for (digest,) in digests)
    return sorted(set(filter(None, found)))


def hear_of_erasures(project: Project, theirs: Project) -> list[Item]:
    """No merge destroys an article: the analyst is asked. Gives the new questions."""
    asked = []
    for (digest,) in theirs.rows("SELECT digest FROM erased WHERE state != 'kept'"):
        key = key_of(project, index.find_article(project, bytes.fromhex(digest)))
        if not key and not captures.is_kept(project, digest):
            project.write("INSERT OR IGNORE INTO erased VALUES (?, 'swept')", (digest,))
        elif key and not project.value(_HEARD, {"key": key, "kind": ERASURE}):
            asked.append(item := Item(ERASURE, key))
            project.write("INSERT INTO conflicts VALUES (NULL, ?, ?, ?, '[]')", item)
    return asked


def sweep(project: Project) -> None:
    """Rewrites the file, since deleted text lingers in it. If that is cut short, call it again."""
    if project.value("SELECT 1 FROM erased WHERE state = 'unswept'"):
        with project.transaction():
            project.write("INSERT INTO search (search) VALUES ('optimize')")
        project.rewrite_file()
        with project.transaction():
            project.write("UPDATE erased SET state = 'swept' WHERE state = 'unswept'")
