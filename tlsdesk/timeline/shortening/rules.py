"""A language's patterns for shortening, from `lines.toml`. The shared file explains them."""

from functools import cache, cached_property

import regex

from tlsdesk.system.resources import LANGUAGES, language_data, read_toml

Pattern = regex.Pattern[str]

# While rules are matched, one of these characters stands for each phrase that names a day.
_KINDS = ("explicit", "weekday", "relative", "counted")
OWN_DAY = dict(zip(_KINDS, "\ue000\ue001\ue002\ue003", strict=True))
OTHER_DAY = dict(zip(_KINDS, "\ue004\ue005\ue006\ue007", strict=True))
DAY_SIGNS = "\ue000-\ue007"

_DAYS = {
    "own": f"[{''.join(OWN_DAY.values())}]",
    "other": f"[{''.join(OTHER_DAY.values())}]",
    "day": f"[{DAY_SIGNS}]",
    **{kind: f"[{OWN_DAY[kind]}{OTHER_DAY[kind]}]" for kind in _KINDS},
}
_SLOT = regex.compile(r"(?<!\\[pP])\{([a-z_]+)\}")
_EDGE = r"(?!(?<=\w)\w)"
_LONG_LIST = 100


class Rules:
    def __init__(self, lang: str) -> None:
        shared, own = read_toml(LANGUAGES / "lines.toml"), language_data(lang, "lines")
        self.lang = lang
        self._data = shared | own
        self._parts = shared["parts"] | own.get("parts", {}) | _DAYS
        self._words = own.get("words", {})
        self._shared_cuts, self._own_cuts = shared["cuts"], own.get("cuts", {})
        self.is_full = "negation" in self._words
        """Without the words that must stay, only time phrases are cut."""
        self.capitals: dict[str, str] = own.get("capitals", {})
        self.day_format: str = self._data["day_format"]
        self.cuts = cache(self._cuts)
        self.part = cache(lambda name: self._compiled(f"{{{name}}}"))

    def _cuts(self, kind: str) -> list[Pattern]:
        if kind != "time" and not self.is_full:
            return []
        return list(map(self._compiled, self._own_cuts.get(kind, []) + self._shared_cuts[kind]))

    @cached_property
    def side_days(self) -> list[tuple[Pattern, Pattern]]:
        pairs = self._data["side_days"]
        return [(self._compiled(before), self._compiled(after)) for before, after in pairs]

    @cached_property
    def flaws(self) -> list[Pattern]:
        return list(map(self._compiled, self._data["flaws"] if self.is_full else ()))

    @cached_property
    def dates(self) -> list[tuple[Pattern, str]]:
        return [(self._compiled(found), form) for found, form in self._data.get("dates", ())]

    @cached_property
    def date_spellings(self) -> list[tuple[Pattern, str]]:
        return [(self._compiled(old), new) for old, new in self._data.get("date_spellings", ())]

    def _compiled(self, template: str) -> Pattern:
        """Compiling is slow, so a long list that recurs is written once, and called."""
        pattern, defined = self._filled(template), ""
        for name, words in self._long_lists:
            if pattern.count(words) + defined.count(words) > 1:
                pattern, defined = (s.replace(words, f"(?&{name})") for s in (pattern, defined))
                defined += f"(?<{name}>{words})"
        pattern = f"(?:{pattern})(?(DEFINE){defined})" if defined else pattern
        return regex.compile(pattern, regex.IGNORECASE)

    @cached_property
    def _long_lists(self) -> list[tuple[str, str]]:
        """The longest first, since it may hold another."""
        lists = ((name, self._slot(name)) for name in self._words)
        return sorted((e for e in lists if len(e[1]) > _LONG_LIST), key=lambda e: -len(e[1]))

    def _filled(self, template: str) -> str:
        return _SLOT.sub(lambda slot: self._slot(slot[1]), template.replace("\n", ""))

    def _slot(self, name: str) -> str:
        if name in self._words:
            return f"(?:{_EDGE}(?:{self._filled(self._words[name])}){_EDGE})"
        return f"(?:{self._filled(self._parts.get(name, '(?!)'))})"


@cache
def rules_for(lang: str) -> Rules:
    return Rules(lang)
