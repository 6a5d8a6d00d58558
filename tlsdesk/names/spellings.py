"""A name's spelling in each language."""

import unicodedata
from collections.abc import Iterable, Mapping

from tlsdesk.domain.corpus.names import Name, NameKind
from tlsdesk.domain.languages import locale_of
from tlsdesk.names.gazetteer import gazetteer
from tlsdesk.names.language import HEAD, language
from tlsdesk.names.likeness import sounded_words
from tlsdesk.names.terms import Group

_CITY = 500_000
_USUAL_SHARE = 0.15


def press_spellings(group: Group) -> dict[str, str]:
    """The language with most mentions first."""
    counts: dict[str, dict[str, int]] = {}
    for (lang, spelling, _), count in group.forms.items():
        held = counts.setdefault(lang, {})
        held[spelling] = held.get(spelling, 0) + count
    langs = sorted(counts, key=lambda lang: (-sum(counts[lang].values()), lang))
    return {lang: _usual(counts[lang], lang, group) for lang in langs}


def _is_in_full(spelling: str, lang: str) -> bool:
    return "." not in spelling and len(sounded_words(spelling, language(lang))) > 1


def _usual(counts: Mapping[str, int], lang: str, group: Group) -> str:
    """The commonest, but in full for a person, and not inflected if the articles have it so."""
    rules = language(lang)
    if len(counts) == 1 and not group.reference:
        return next(iter(counts))

    def is_complete(spelling: str) -> bool:
        if group.kind == NameKind.PERSON:
            return _is_in_full(spelling, lang)
        return " " in spelling or not rules.word(spelling).roles & HEAD

    usual = min(counts, key=lambda s: (not is_complete(s), -counts[s], s.isupper(), s))
    key = rules.key(usual)
    for listed in rules.spellings.get(group.reference, ()):
        if rules.key(listed) == key:
            return listed
    cases = [s for s in counts if counts[s] >= counts[usual] * _USUAL_SHARE and rules.key(s) == key]
    return min(cases, key=lambda s: (len(s), not s.endswith(("a", "а", "я")), -counts[s], s))


def spelling_in(name: Name, lang: str) -> str:
    """The analyst's or the press's own, else the lists', else the commonest in that script."""
    if own := name.by_language.get(lang) or name.by_language.get(""):
        return own
    if listed := language(lang).spellings.get(name.reference):
        return listed[0]
    script = usual_script(lang)
    # The gazetteer's other spellings may be in any language, so the topic's own come before them.
    main, *others = _in_gazetteer(name) or [""]
    candidates = (main, *name.by_language.values(), *others)
    return _first_in(script, candidates) or _first_in("LATIN", candidates) or name.name


def display_name(group: Group, press: Mapping[str, str], counts: Mapping[str, int]) -> str:
    """For an English-speaking window: in English or Latin letters, where the name has them."""
    if chosen := group.renamed.get("") or group.renamed.get("en"):
        return chosen
    if listed := language("en").spellings.get(group.reference):
        return listed[0]
    # GeoNames gives only cities their English names; smaller places have learned transcriptions.
    place = group.place
    if place and (place.level == "capital" or place.population >= _CITY) and place.name.isascii():
        return place.name

    def rank(lang: str) -> tuple[bool, ...]:
        is_short = group.kind == NameKind.PERSON and not _is_in_full(press[lang], lang)
        return script_of(press[lang]) != "LATIN", is_short, bool(language(lang).adjectives)

    best, *others = press.values()
    if others:
        best = press[min(press, key=lambda lang: (rank(lang), -counts.get(press[lang], 0)))]
    return place.name if place and script_of(best) != "LATIN" else best


def _in_gazetteer(name: Name) -> list[str]:
    return gazetteer().spellings(name.reference) if name.lat is not None else []


def _first_in(script: str, spellings: Iterable[str]) -> str:
    return next((spelling for spelling in spellings if script_of(spelling) == script), "")


def usual_script(lang: str) -> str:
    return script_of(locale_of(lang).languages.get(locale_of(lang).language, "a"))


def script_of(text: str) -> str:
    script = unicodedata.name(text[0], "").partition(" ")[0] if text else ""
    return "CJK" if script in ("KATAKANA", "HIRAGANA") else script
