"""Read a topic's people, places and organisations."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import islice
from typing import TYPE_CHECKING

from tlsdesk.domain.corpus.names import Name, NameKind, NameMention, NameSentence
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.languages import language_code
from tlsdesk.domain.models import GlossaryTerm
from tlsdesk.domain.progress import Progress, silent
from tlsdesk.store.articles import articles
from tlsdesk.store.file.project import LARGEST_ID
from tlsdesk.store.names import lists, names, spellings
from tlsdesk.workspace.names.terms import spelled, terms_for
from tlsdesk.workspace.project.topics import OpenProject

if TYPE_CHECKING:
    import networkx as nx

_COMPANIONS_TRIED = 300


class Names(OpenProject):
    """What takes a topic brings its names up to date first, unless it is asked for `as_stored`."""

    def update_names(self, topic: str | None = None, *, progress: Progress = silent) -> bool:
        """False if they were up to date."""
        from tlsdesk.workspace.names.updates import update

        return update(self._project, self.topic(topic).id, progress)

    def _named_topic(self, topic: str | None, as_stored: bool, progress: Progress = silent) -> int:
        if not as_stored:
            self.update_names(topic, progress=progress)
        return self.topic(topic).id

    def names(
        self,
        topic: str | None = None,
        *,
        kind: NameKind | str | None = None,
        search: str = "",
        limit: int | None = None,
        hidden: bool = False,
        as_stored: bool = False,
        progress: Progress = silent,
    ) -> list[Name]:
        """The weightiest first. `search` is any part of any spelling."""
        if kind is not None and kind not in list(NameKind):
            raise InputError(f"'{kind}' is no kind of name; choose from {', '.join(NameKind)}")
        topic_id = self._named_topic(topic, as_stored, progress)
        wanted = None if kind is None else NameKind(kind)
        return names.names(self._project, topic_id, wanted, search, limit, hidden=hidden)

    def name(self, name_id: int, topic: str | None = None, *, as_stored: bool = False) -> Name:
        topic_id = self._named_topic(topic, as_stored)
        found = abs(name_id) <= LARGEST_ID and names.name(self._project, topic_id, name_id)
        if not found:
            raise InputError(f"The topic has no name {name_id}")
        return found

    def find_name(
        self, spelling: str, topic: str | None = None, *, as_stored: bool = False
    ) -> Name | None:
        """The one that a whole spelling means most often, even if it is hidden."""
        topic_id = self._named_topic(topic, as_stored)
        found = spellings.names_spelled(self._project, topic_id, spelling, hidden=True)
        return next(iter(found), None)

    def name_now(self, name: Name) -> Name | None:
        """In the list as it is stored, which may have been made again since the name was read."""
        if same := names.name(self._project, name.topic_id, name.id):
            return same
        for spelling in name.spellings:
            for now in spellings.names_spelled(self._project, name.topic_id, spelling, hidden=True):
                return now
        return None

    def name_mentions(
        self, article_id: int, topic: str | None = None, *, as_stored: bool = False
    ) -> list[NameMention]:
        """In one article, in order."""
        return names.mentions_in(self._project, self._named_topic(topic, as_stored), article_id)

    def all_name_mentions(
        self, topic: str | None = None, *, as_stored: bool = False
    ) -> dict[int, list[NameMention]]:
        """By the name's id."""
        found = defaultdict(list)
        for mention in names.all_mentions(self._project, self._named_topic(topic, as_stored)):
            found[mention.name_id].append(mention)
        return {name_id: sorted(each) for name_id, each in found.items()}

    def name_spelling(self, name: Name, lang: str) -> str:
        """Also in a language that the topic lacks."""
        return spelled(self._project, name, language_code(lang))

    def name_terms(self, name: Name) -> list[GlossaryTerm]:
        """The glossary's terms that write one of its spellings, or replace one."""
        return terms_for(self._project, name)

    def name_articles(self, name: Name) -> list[int]:
        """The ids of those that hold it, the earliest first."""
        return names.article_ids(self._project, name)

    def name_coverage(self, name: Name) -> dict[str, dict[date, int]]:
        """How often each language's articles mention it, by their day."""
        return names.coverage(self._project, name)

    def name_sentences(
        self, name: Name, article_ids: Sequence[int] | None = None, *, limit: int | None = 100
    ) -> list[NameSentence]:
        """The prose that holds it, in these articles, or else from the earliest."""
        ids = self.name_articles(name) if article_ids is None else article_ids
        found = (sentence for i in ids for sentence in self._sentences_with(name, i))
        return list(islice(found, limit))

    def _sentences_with(self, name: Name, article_id: int) -> Iterator[NameSentence]:
        held = names.mentions_in(self._project, name.topic_id, article_id, hidden=True)
        if mentions := [mention for mention in held if mention.name_id == name.id]:
            header = articles.headers(self._project, [article_id])[article_id]
            text, prose = lists.text_and_prose(self._project, article_id)
            for start, end in prose:
                marks = [
                    (m.start - start, m.end - start) for m in mentions if start <= m.start < end
                ]
                if marks:
                    facts = (article_id, header.lang, header.published)
                    yield NameSentence(*facts, start, text[start:end], marks)

    def name_network(
        self,
        topic: str | None = None,
        *,
        around: Name | None = None,
        kind: NameKind | str | None = None,
        limit: int = 30,
        as_stored: bool = False,
    ) -> "nx.Graph[int]":
        """Of the weightiest names, or of those that most often share an article with `around`.

        A node is a name's id, with the `name`. An edge's `weight` counts the articles with both.
        """
        from tlsdesk.workspace.names.network import network

        most = max(limit, _COMPANIONS_TRIED) if around else limit
        candidates = self.names(topic, kind=kind, limit=most, as_stored=as_stored)
        return network(self._project, candidates, around, limit)
