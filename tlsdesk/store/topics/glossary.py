"""The project's glossary."""

import json
from collections.abc import Iterable

from tlsdesk.domain.models import GlossaryTerm
from tlsdesk.store.file.project import Project


def read_glossary(project: Project) -> list[GlossaryTerm]:
    rows = project.rows("SELECT name, variants, lang FROM glossary ORDER BY rowid")
    return [GlossaryTerm(name, tuple(json.loads(variants)), lang) for name, variants, lang in rows]


def replace_glossary(project: Project, terms: Iterable[GlossaryTerm]) -> None:
    project.write("DELETE FROM glossary")
    project.write_many(
        "INSERT INTO glossary (name, variants, lang) VALUES (?, ?, ?)",
        ((term.name, json.dumps(term.variants), term.lang) for term in terms),
    )
