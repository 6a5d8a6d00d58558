"""Add the names that a reader lacks, and cut the titles that earlier lines have given."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

import regex

from tlsdesk.domain.corpus.analysis import Span
from tlsdesk.domain.corpus.evidence import Corpus
from tlsdesk.names import cues
from tlsdesk.timeline.candidates import Candidate
from tlsdesk.timeline.shortening.rules import rules_for

_OF_A_PERSON = frozenset((cues.GIVEN_NAME, cues.TITLE))
_OF_A_THING = frozenset((cues.ORGANISATION_WORD, cues.THING_WORD, cues.PLACE_WORD, cues.OFFICE))
_LONGEST_FULL_NAME = 3
# An article about a ruler's son may name the son in full, and the ruler by surname alone.
_USUAL_BEARER = 0.75
_LINES_TO_KNOW_A_NAME = 2


def with_names(corpus: Corpus, lines: Sequence[Candidate]) -> Iterator[Candidate]:
    """The lines come in the order in which they will be read."""
    spans = corpus.name_spans({line.article.id for line in lines})
    people = {article_id: _people(found) for article_id, found in spans.items()}
    usual: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for article_id, lang in {(line.article.id, line.lang) for line in lines}:
        for surname, names in people[article_id].items():
            usual[lang, surname].update(names)
    read: Counter[str] = Counter()
    for line in lines:
        own = spans[line.article.id]
        known = {
            surname: name
            for surname, (name, *others) in people[line.article.id].items()
            if not others
            and usual[line.lang, surname][name] >= _USUAL_BEARER * usual[line.lang, surname].total()
        }
        text = _with_subject(corpus, line, own, known)
        for span in own:
            if span.sentence != line.passage.position or not rules_for(line.lang).is_full:
                continue
            if span.note in known and not read[span.note]:
                text = _with_given_name(text, line.lang, span.note, known[span.note])
            elif span.note in known.values() and _is_familiar(span.note, read):
                text = _without_title(text, line.lang, span.note)
        read.update(set(regex.findall(r"[\w-]+", text)))
        yield replace(line, text=text)


def _people(spans: Sequence[Span]) -> dict[str, set[str]]:
    """An article's full names by surname, but for those that anything else bears too."""
    found: dict[str, set[str]] = defaultdict(set)
    for span in spans:
        if len(words := span.note.split()) > 1:
            found[words[-1]].add(span.note)
    sure = {
        span.note
        for span in spans
        if _OF_A_PERSON.intersection(span.kind)
        and _OF_A_THING.isdisjoint(span.kind)
        and len(span.note.split()) <= _LONGEST_FULL_NAME
    }
    return {surname: names for surname, names in found.items() if names & sure}


def _is_familiar(name: str, read: Counter[str]) -> bool:
    return all(read[word] >= _LINES_TO_KNOW_A_NAME for word in name.split())


def _without_title(text: str, lang: str, name: str) -> str:
    before, _, after = text.partition(name)
    found = rules_for(lang).part("titled_subject").match(f"{before}_{after}")
    return f"{name} {found['rest']}" if found and name in text else text


def _with_given_name(text: str, lang: str, surname: str, name: str) -> str:
    rules = rules_for(lang)
    found = regex.search(rf"(?<![\w-]){regex.escape(surname)}(?![\w-])", text)
    if (
        not found
        or name.split()[0] in text
        or not rules.part("before_surname").fullmatch(text[: found.start()])
    ):
        return text
    return f"{text[: found.start()]}[{name.removesuffix(surname).strip()}] {text[found.start() :]}"


def _with_subject(
    corpus: Corpus, line: Candidate, spans: Sequence[Span], known: dict[str, str]
) -> str:
    """Only if the sentence before has one person in it, who is its subject."""
    rules, position = rules_for(line.lang), line.passage.position - 1
    if not (pronoun := rules.part("subject_pronoun").match(line.text)):
        return line.text
    for before in corpus.passages({line.article.id: [position]}):
        named = [s for s in spans if s.sentence == position and _OF_A_THING.isdisjoint(s.kind)]
        if len(named) == 1 and (name := known.get(named[0].note.split()[-1])):
            start, end = named[0].start - before.start, named[0].end - before.start
            if rules.part("sole_subject").fullmatch(f"{before.text[:start]}_{before.text[end:]}"):
                return f"[{name}]{line.text[pronoun.end() :]}"
    return line.text
