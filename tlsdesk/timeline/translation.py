"""Put the chosen sentences into the timeline's language."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from tlsdesk.domain.errors import TranslationError
from tlsdesk.domain.languages import UNKNOWN_LANGUAGE, language_name
from tlsdesk.domain.progress import Progress
from tlsdesk.domain.timelines import Entry
from tlsdesk.domain.wording import counted, listed
from tlsdesk.engines.routing import Router, TranslationCache


def translate_entries(
    entries: Sequence[Entry],
    target: str,
    router: Router,
    cache: TranslationCache,
    progress: Progress,
) -> tuple[list[Entry], list[str]]:
    """The entries, and a notice for each failure. What can't be translated stays as it is."""
    foreign: dict[str, list[str]] = defaultdict(list)
    for entry in entries:
        if entry.lang != target and entry.text not in foreign[entry.lang]:
            foreign[entry.lang].append(entry.text)
    total = sum(map(len, foreign.values()))
    done: dict[tuple[str, str], tuple[str, str]] = {}
    notices = []
    for lang, missing in sorted(foreign.items()):
        for route in router.routes(lang, target):
            try:
                for batch in route.translate(missing, cache):
                    done |= {(lang, text): (batch[text], str(route)) for text in batch}
                    progress("Translating", len(done), total)
            except TranslationError as error:
                notices.append(str(error))
            missing = [text for text in missing if (lang, text) not in done]
        if missing:
            notices.append(_untranslated(len(missing), lang, target, router))

    def translated(entry: Entry) -> Entry:
        text, route = done.get((entry.lang, entry.text), ("", ""))
        return replace(entry, text=text, lang=target, translated_by=route) if text else entry

    return [translated(entry) for entry in entries], list(dict.fromkeys(notices))


def _untranslated(count: int, lang: str, target: str, router: Router) -> str:
    notice = f"{counted(count, 'sentence')} left in {language_name(lang)}."
    packages = router.missing_packages(lang, target)
    if lang == UNKNOWN_LANGUAGE or not packages or router.is_off:
        return notice
    noun = "package" if len(packages) == 1 else "packages"
    return f"{notice} For {language_name(target)}, install the Argos {noun} {listed(packages)}."
