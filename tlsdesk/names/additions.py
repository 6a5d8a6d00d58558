"""Lay the groups of a few new articles over the list of a large topic, which knows far more."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from tlsdesk.domain.corpus.names import Name, NameKind
from tlsdesk.names.language import GIVEN
from tlsdesk.names.terms import Form, Group, language_of

Bearers = Callable[[str], Sequence[Name]]
"""The listed names that have just this spelling, with the one that it means most often first."""


def join_listed(groups: Iterable[Group], bearers: Bearers) -> list[Group]:
    """A form goes where the list has it, else with the rest of its group, else to a new name."""
    grown: dict[int, Group] = {}
    new = []
    for group in groups:
        homes = {form: _home(form, group, bearers) for form in group.forms}
        usual = (group.listed or _usual(group, homes)) if group.kind else None
        for form, home in homes.items():
            if name := home or usual:
                more = Group(kind=name.kind, reference=name.reference, listed=name)
                grown.setdefault(name.id, more).forms[form] = group.forms.pop(form)
        new.append(group)
    return [*grown.values(), *new]


def _home(form: Form, group: Group, bearers: Bearers) -> Name | None:
    held = bearers(form.spelling)
    if form.in_full:
        return next((name for name in held if form.in_full in name.spellings), None)
    if held and held[0].kind == NameKind.PERSON and " " not in form.spelling:
        # The list may have the word only from articles that gave the full name.
        is_given = language_of(form).word(form.spelling).roles & GIVEN
        if not group.kind or (is_given and " " in held[0].name):
            return None
    return held[0] if held else None


def _usual(group: Group, homes: dict[Form, Name | None]) -> Name | None:
    """A shared surname does not make two people one."""
    in_full = [form for form in homes if " " in form.spelling and group.kind == NameKind.PERSON]
    counts, names = Counter[int](), {}
    for form in in_full or homes:
        if name := homes[form]:
            counts[name.id] += group.forms[form]
            names[name.id] = name
    return names[counts.most_common(1)[0][0]] if counts else None
