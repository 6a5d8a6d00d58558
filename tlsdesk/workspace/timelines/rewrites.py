"""Have the analyst's language model propose an entry's words, and take a proposal."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import partial

from tlsdesk.domain.corpus.articles import Precision
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.language_models import Rewrite
from tlsdesk.domain.languages import language_name
from tlsdesk.domain.progress import Progress, silent
from tlsdesk.domain.timeline.support import Reporting
from tlsdesk.domain.timeline.timelines import Citation, Entry, Status, Timeline
from tlsdesk.domain.wording import listed
from tlsdesk.engines.language_model import prompts
from tlsdesk.engines.language_model.choice import required_model
from tlsdesk.store.articles import articles
from tlsdesk.store.timelines.entries import load_entry
from tlsdesk.text.negation import checked_languages
from tlsdesk.workspace.timelines.entries import Curating
from tlsdesk.workspace.timelines.support import reporting_on

_MOST_SENTENCES = 3
_LONGEST_SENTENCE = 1200


class Rewrites(Curating):
    def rewrite(
        self,
        timeline: Timeline,
        entries: Sequence[Entry] | None = None,
        *,
        progress: Progress = silent,
    ) -> list[Rewrite]:
        """A proposal for each of these, or for all that are not rejected. Nothing is stored."""
        from tlsdesk.engines.language_model.client import ask
        from tlsdesk.timeline.inventions.checks import Said, invention_in
        from tlsdesk.workspace.translation import readers_names

        server, lang, topic = required_model(), timeline.lang, self.topic(timeline.topic)
        if lang not in checked_languages():
            known = listed(sorted(map(language_name, checked_languages())))
            raise InputError(f"A language model's text can be checked only in {known}")
        if entries is None:
            entries = [entry for entry in timeline.entries if entry.status != Status.REJECTED]
        names, done = readers_names(self._project, lang, topic.id, progress), []
        chosen = [replace(entry, id=number) for number, entry in enumerate(entries)]
        found = reporting_on(self._project, topic, replace(timeline, entries=(*chosen,)), progress)
        for number, entry in enumerate(entries):
            evidence = _evidence(entry, found[number], lang)
            text, fault = "", "would have no sentence to stand on"
            if evidence:
                waiting = partial(progress, "Rewriting", number, len(entries))
                waiting()
                asked = prompts.rewriting([cited.quote for cited in evidence], lang)
                text = prompts.bare(ask(server, *asked, waiting), lang)
                headers = articles.headers(self._project, [c.article_id for c in evidence])
                said = [Said(c.quote, c.lang, headers[c.article_id].published) for c in evidence]
                spellings = [kept.spelling for each in said for kept in names(*each[:2])]
                fault = invention_in(Said(text, lang, _day(entry)), said, spellings)
            done.append(Rewrite(entry, "" if fault else text, lang, evidence, server.name, fault))
        return done

    def take_rewrite(self, rewrite: Rewrite) -> None:
        """The entry gets its text, is marked machine-written, and cites all the evidence."""
        if not rewrite.text:
            raise InputError(f"The proposal is withheld: it {rewrite.withheld}")
        if load_entry(self._project, rewrite.entry.id)[1].text != rewrite.entry.text:
            raise InputError("The entry has changed since; rewrite it again")
        self._check_quotes(rewrite.evidence)

        def change(stored: Entry) -> Entry:
            citations = tuple(dict.fromkeys([*stored.citations, *rewrite.evidence]))
            new = replace(stored, text=rewrite.text, lang=rewrite.lang, citations=citations)
            new = replace(new, translated_by="", translated_from="", fault="", unreviewed=False)
            return replace(new, written_by=rewrite.written_by, shortened="", edited=True)

        self._revise("Rewrite", [rewrite.entry], change, rewrite.text)


def _day(entry: Entry) -> date | None:
    return entry.day if entry.precision == Precision.DAY and entry.day != date.max else None


def _evidence(entry: Entry, found: Reporting, lang: str) -> tuple[Citation, ...]:
    """Its own citations, then a sentence from other sources of its event, the reader's first."""
    presses = sorted(found.presses, key=lambda press: press.lang != lang)
    others = (source[0].citation for press in presses for source in press.accounts if source)
    usable: dict[str, Citation] = {}
    for cited in (*entry.citations, *others):
        is_checked = cited.lang in checked_languages() and len(cited.quote) <= _LONGEST_SENTENCE
        if is_checked and not cited.lost:
            usable.setdefault(cited.quote, cited)
    return tuple(usable.values())[:_MOST_SENTENCES]
