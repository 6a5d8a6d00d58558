"""Find another project's articles among ours, and copy what belongs to those that we lack."""

from collections import defaultdict
from collections.abc import Iterable

from tlsdesk.domain.corpus.articles import Article
from tlsdesk.domain.corpus.documents import Document
from tlsdesk.store.articles import captures, index
from tlsdesk.store.file.project import Project
from tlsdesk.store.merge import versions, writers
from tlsdesk.store.merge.alignment import Alignment
from tlsdesk.store.merge.contents import Outcome
from tlsdesk.store.merge.kinds import ARTICLE, MEMBER, TIMELINE, TOPIC
from tlsdesk.store.merge.pooling import brought
from tlsdesk.store.merge.versions import Item

_EVERY_IDENTITY = (
    "SELECT id, identity FROM articles UNION ALL SELECT article_id, identity FROM aliases"
)


def match_articles(project: Project, theirs: Project) -> dict[int, str]:
    """For each of their articles, the key of ours if any. Ours learn their other identities."""
    own = dict(project.rows("SELECT id, hex(identity) FROM articles"))
    ours = {identity: article_id for article_id, identity in project.rows(_EVERY_IDENTITY)}
    identities: dict[int, list[bytes]] = defaultdict(list)
    for article_id, identity in theirs.rows(_EVERY_IDENTITY):
        identities[article_id].append(identity)
    keys = {}
    for their_id, known_as in sorted(identities.items()):
        found = next(filter(None, map(ours.get, known_as)), None)
        keys[their_id] = own.get(found, "")
        for identity in known_as if found else ():
            if identity not in ours:
                index.add_alias(project, found or 0, identity)
    return keys


def other_keys(theirs: Project, matched: dict[int, str]) -> dict[str, str]:
    """Ours for theirs, where they differ."""
    rows = theirs.rows("SELECT id, hex(identity) FROM articles")
    return {key: matched[i] for i, key in rows if matched[i] not in ("", key)}


def as_document(theirs: Project, a: Article) -> Document:
    identity = theirs.value("SELECT identity FROM articles WHERE id = ?", (a.id,))
    fields = (a.text, a.source, a.sha256, a.title, a.published, a.lang, None, a.url, a.outlet)
    return Document(*fields, identity=identity)


def complete(
    project: Project, article_id: int, theirs: Project, their_id: int, import_id: int
) -> Item:
    """An article that was just copied as it stands there."""
    sql = "SELECT hex(identity), obtained, corrected, excluded FROM articles WHERE id = ?"
    [(key, *standing)] = theirs.rows(sql, (their_id,))
    sql = "UPDATE articles SET obtained = ?, corrected = ?, excluded = ? WHERE id = ?"
    project.write(sql, (*standing, article_id))
    sql = "SELECT identity FROM aliases WHERE article_id = ?"
    for (identity,) in theirs.rows(sql, (their_id,)):
        index.add_alias(project, article_id, identity)
    for item in (Item("excluded", key), Item(ARTICLE.name, key)):
        if history := versions.history(theirs, item):
            versions.replace(project, item, brought(history, import_id))
    return item


def bring_originals(project: Project, theirs: Project) -> None:
    sql = "SELECT identity, sha256 FROM articles JOIN captures USING (sha256)"
    offered = dict(theirs.rows(sql))
    sql = "SELECT id, identity FROM articles WHERE sha256 NOT IN (SELECT sha256 FROM captures)"
    for article_id, identity in project.rows(sql):
        if not (sha256 := offered.get(identity)) or captures.is_erased(project, sha256):
            continue
        if not captures.is_kept(project, sha256) and (capture := captures.capture(theirs, sha256)):
            captures.keep(project, capture)
        captures.link(project, article_id, sha256)


def members(
    project: Project, theirs: Project, alignment: Alignment, outcome: Outcome
) -> dict[int, dict[int, bool]]:
    """For each of our topics that stands for one of theirs: the articles that both now hold in it,
    and whether each is new here."""
    offered, added = set(map(alignment.item, MEMBER.read(theirs))), set(outcome.added)
    owners = (alignment.item(Item(MEMBER.name, "", int(i.key))).owner for i in TOPIC.read(theirs))
    found = {}
    for owner in dict.fromkeys(owners):
        if topic_id := writers.id_of(project, "topics", owner):
            sql = """SELECT id, hex(identity) FROM topic_articles JOIN articles ON id = article_id
                     WHERE topic_id = ?"""
            held = ((i, Item(MEMBER.name, key, owner)) for i, key in project.rows(sql, (topic_id,)))
            found[topic_id] = {i: item in added for i, item in held if item in offered}
    return found


def kinds_of_timelines(project: Project, items: Iterable[Item]) -> dict[int, str]:
    """By uid."""
    keys = [item.key for item in items if item.kind == TIMELINE.name]
    return {int(i.key): v["kind"] for i, [v] in TIMELINE.read(project, keys, "key").items()}
