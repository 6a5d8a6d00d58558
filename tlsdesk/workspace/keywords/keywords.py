"""A topic's keywords."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from tlsdesk.domain.corpus.articles import are_quickly_named
from tlsdesk.domain.corpus.keywords import (
    EVERY_LANGUAGE,
    Keyword,
    KeywordCounts,
    KeywordSource,
    LanguageCount,
    Proposals,
    Suggestions,
    keyword_language,
)
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.languages import language_code
from tlsdesk.domain.progress import Progress, silent
from tlsdesk.domain.timeline.timelines import TimelineKind
from tlsdesk.domain.wording import counted
from tlsdesk.store.file import journal
from tlsdesk.store.timelines.timelines import timeline_headers
from tlsdesk.store.topics import keywords
from tlsdesk.workspace.keywords import edits
from tlsdesk.workspace.keywords.counts import TopicArticles
from tlsdesk.workspace.names.names import Names

_NAMED_IN_HISTORY = 10


class Keywords(Names):
    def keywords(self, topic: str | None = None) -> list[Keyword]:
        return keywords.read_keywords(self._project, self._one_topic_id(topic))

    def add_keywords(self, new: Sequence[Keyword], topic: str | None = None) -> None:
        verb = "propose" if all(keyword.unreviewed for keyword in new) else "add"
        with self._editing_keywords(verb, new, topic) as topic_id:
            edits.add(self._project, topic_id, new)

    def set_keywords(self, new: Sequence[Keyword], lang: str, topic: str | None = None) -> None:
        """In place of all that the topic has in one language."""
        new = [edits.checked(replace(keyword, lang=lang)) for keyword in new]
        lang, kept = keyword_language(lang), set(map(edits.identity, new))
        with self._editing_keywords("set", new, topic) as topic_id:
            for key, ids in edits.ids_by_identity(self._project, topic_id).items():
                if key[0] == lang and key not in kept:
                    keywords.delete_keywords(self._project, ids)
            edits.add(self._project, topic_id, new)

    def change_keywords(self, changed: Sequence[Keyword], topic: str | None = None) -> None:
        """Each replaces the keyword that has its id, or is added if none has."""
        with self._editing_keywords("change", changed, topic) as topic_id:
            held = {keyword.id: edits.identity(keyword) for keyword in self.keywords(topic)}
            new = []
            for keyword in map(edits.checked, changed):
                if held.pop(keyword.id, None) is None:
                    new.append(keyword)
                    continue
                key = edits.identity(keyword)
                twins = [keyword_id for keyword_id, other in held.items() if other == key]
                keywords.delete_keywords(self._project, twins)
                keywords.update_keyword(self._project, keyword)
                for twin in twins:
                    del held[twin]
                held[keyword.id] = key
            edits.add(self._project, topic_id, new)

    def accept_keywords(self, proposed: Sequence[Keyword], topic: str | None = None) -> None:
        with self._editing_keywords("accept", proposed, topic) as topic_id:
            edits.add(self._project, topic_id, (replace(k, unreviewed=False) for k in proposed))

    def remove_keywords(self, unwanted: Sequence[Keyword], topic: str | None = None) -> None:
        with self._editing_keywords("remove", unwanted, topic) as topic_id:
            held = edits.ids_by_identity(self._project, topic_id)
            for keyword in unwanted:
                key = edits.identity(replace(keyword, lang=keyword_language(keyword.lang)))
                if not (ids := held.get(key)):
                    raise InputError(
                        f"The topic has no keyword '{keyword.phrase}' in that language"
                    )
                keywords.delete_keywords(self._project, [keyword.id] if keyword.id in ids else ids)

    def keyword_languages(
        self, topic: str | None = None, source: KeywordSource | None = None
    ) -> list[str]:
        """Those in which the topic has articles or a ground truth to suggest keywords from."""
        held = self.topic(topic)
        langs = set(held.articles_by_language if source != KeywordSource.GROUND_TRUTH else ())
        if source != KeywordSource.CORPUS:
            headers = timeline_headers(self._project, topic_id=held.id)
            truths = (header for header in headers if header.kind == TimelineKind.GROUND_TRUTH)
            langs |= {truth.lang for truth in truths if truth.day_count}
        return sorted(langs)

    def keyword_counts(
        self, topic: str | None = None, *, as_stored: bool = False, progress: Progress = silent
    ) -> KeywordCounts:
        may_wait = self.keywords(topic) and are_quickly_named([self.topic(topic)])
        self._named_topic(topic, as_stored or not may_wait, progress)
        held, each, matched = self._topic_articles(topic), {}, set[int]()
        for number, keyword in enumerate(held.keywords):
            progress("Counting", number, len(held.keywords))
            each[keyword] = held.matches(keyword)
            if not keyword.excludes and not keyword.unreviewed:
                matched |= held.matching(keyword, EVERY_LANGUAGE)
        languages = {}
        for lang in (EVERY_LANGUAGE, *held.by_language):
            ids = held.in_language(lang)
            languages[lang] = LanguageCount(len(ids), len(ids & matched), len(ids & held.ruled_out))
        return KeywordCounts(each, languages)

    def keyword_articles(
        self, keyword: Keyword, topic: str | None = None, *, as_stored: bool = False
    ) -> list[int]:
        """The topic's articles in its language that hold it, or in any if it has none in that."""
        self._named_topic(topic, as_stored or not are_quickly_named([self.topic(topic)]))
        held, keyword = self._topic_articles(topic), edits.checked(keyword)
        is_own = keyword.excludes or held.in_language(keyword.lang)
        return sorted(held.matching(keyword, keyword.lang if is_own else ""))

    def suggest_keywords(
        self,
        lang: str,
        topic: str | None = None,
        *,
        source: KeywordSource | None = None,
        most: int = 20,
        progress: Progress = silent,
    ) -> Suggestions:
        """By SGRank: from the ground truth in that language if there is one, else the articles."""
        from tlsdesk.workspace.keywords.suggestions import suggest

        if most < 1:
            raise InputError("The number of suggestions must be 1 or more")
        lang = keyword_language(lang) or language_code(lang)
        return suggest(self._topic_articles(topic), lang, source, most, progress)

    def propose_keywords(
        self, langs: Sequence[str] = (), topic: str | None = None, *, progress: Progress = silent
    ) -> Proposals:
        """Unreviewed, in these languages or else the topic's. `add_keywords` stores them."""
        from tlsdesk.workspace.keywords.proposals import propose

        held = self._topic_articles(topic)
        langs = langs or [*self.keyword_languages(topic), *(k.lang for k in held.keywords)]
        return propose(held, list(map(keyword_language, langs)), progress)

    def _topic_articles(self, topic: str | None) -> TopicArticles:
        return TopicArticles(self._project, self._one_topic_id(topic))

    @contextmanager
    def _editing_keywords(
        self, verb: str, which: Sequence[Keyword], topic: str | None
    ) -> Iterator[int]:
        what = "keyword" if len(which) == 1 else counted(len(which), "keyword")
        detail = ", ".join(map(str, which[:_NAMED_IN_HISTORY]))
        with journal.edit(self._project, f"{verb} {what}", detail):
            yield self._one_topic_id(topic)
