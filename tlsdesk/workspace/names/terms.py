"""Join the glossary's terms to the names that they spell."""

from itertools import chain

from tlsdesk.domain.corpus.names import Name
from tlsdesk.domain.models import GlossaryTerm
from tlsdesk.store.file.project import Project
from tlsdesk.store.names.spellings import bearers, key_of
from tlsdesk.store.topics.glossary import read_glossary


def terms_for(project: Project, name: Name) -> list[GlossaryTerm]:
    terms = read_glossary(project)
    keys = [[key_of(each) for each in (term.name, *term.variants)] for term in terms]
    held = bearers(project, name.topic_id, chain.from_iterable(keys))
    own = {key for key, (usual, *_) in held.items() if usual.name_id == name.id}
    return [term for term, each in zip(terms, keys, strict=True) if own.intersection(each)]


def spelled(project: Project, name: Name, lang: str) -> str:
    """As the analyst has it for that language, or for all, or else as the press does."""
    from tlsdesk.names.spellings import spelling_in

    chosen = {term.lang: term.name for term in terms_for(project, name)}
    return chosen.get(lang) or chosen.get("") or spelling_in(name, lang)
