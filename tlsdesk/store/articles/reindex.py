"""Replace what the annotators found in stored articles."""

import json
from collections.abc import Collection, Mapping

from tlsdesk.domain.corpus.analysis import (
    COPY_KEYS,
    DATES,
    NOT_SPANS,
    SEARCH_TEXT,
    VECTOR,
    Analysis,
)
from tlsdesk.store.articles import duplicates, index, search_index, spans
from tlsdesk.store.articles.articles import EACH, ids_of
from tlsdesk.store.articles.corrections import apply_mention_corrections
from tlsdesk.store.file.project import Project


def outdated_articles(project: Project, versions: str) -> list[int]:
    sql = "SELECT id FROM articles WHERE analysed_with < :stamp OR analysed_with > :stamp"
    return sorted(i for (i,) in project.rows(sql, {"stamp": index.stamp_of(versions)}))


def stored_versions(project: Project, ids: Collection[int]) -> dict[int, str]:
    """Of those articles that still exist. Empty where they are unknown."""
    sql = f"""SELECT id, coalesce(versions, '') FROM articles
              LEFT JOIN annotator_versions ON stamp = analysed_with WHERE id IN {EACH}
              ORDER BY id"""
    return dict(project.rows(sql, {"ids": json.dumps(list(ids))}))


def unread_mail(project: Project) -> list[int]:
    """From an older format, and neither annotated here yet nor touched by the analyst."""
    sql = """SELECT id FROM articles
             WHERE analysed_with NOT IN (SELECT stamp FROM annotator_versions)
               AND NOT (excluded OR corrected)
               AND (source LIKE '%.eml%' OR source LIKE '%.mbox%')"""
    return ids_of(project, sql)


def read_into(project: Project, article_id: int, analysis: Analysis, needs: set[str]) -> None:
    analysis.spans = {layer: spans.read(project, article_id, layer) for layer in needs - NOT_SPANS}
    if SEARCH_TEXT in needs:
        analysis.search = search_index.indexed(project, article_id)


def replace_analyses(project: Project, analyses: Mapping[int, Analysis]) -> None:
    """Citations hold their own spans, so nothing that the analyst made depends on these rows.

    The articles' own rows and texts must be up to date.
    """
    for article_id, analysis in analyses.items():
        for layer in analysis.assigned - NOT_SPANS:
            spans.replace(project, article_id, layer, analysis.spans[layer])
        if DATES in analysis.assigned:
            apply_mention_corrections(project, article_id)
        if COPY_KEYS in analysis.assigned:
            duplicates.regroup(project, article_id, analysis)
        if VECTOR in analysis.assigned:
            sql = "INSERT OR REPLACE INTO article_vectors VALUES (?, ?)"
            project.write(sql, (article_id, analysis.vector))
        if SEARCH_TEXT in analysis.assigned:
            sql = "UPDATE articles SET sort_title = ? WHERE id = ?"
            project.write(sql, (index.sort_title(analysis.search.title), article_id))
        sql = "UPDATE articles SET analysed_with = ? WHERE id = ?"
        project.write(sql, (index.stamp_of(analysis.versions), article_id))
    index.keep_versions(project, analyses.values())
    texts = {i: each.search for i, each in analyses.items() if SEARCH_TEXT in each.assigned}
    search_index.replace(project, texts)
