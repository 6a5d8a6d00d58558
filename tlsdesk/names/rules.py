"""Lay the analyst's rules over the grouping."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from tlsdesk.domain.corpus.names import NameKind, NameRule
from tlsdesk.names.language import plain
from tlsdesk.names.regions import Region
from tlsdesk.names.terms import Form, Group


def apply_rules(groups: list[Group], rules: Sequence[NameRule], region: Region) -> None:
    """In order. A spelling that the topic lacks is passed over, and the rule keeps for later."""
    group_of = {form: group for group in groups for form in group.forms} if rules else {}
    spelled: defaultdict[str, list[Form]] = defaultdict(list)
    for form in group_of:
        spelled[plain(form.spelling)].append(form)
    for rule in rules:
        named = [_usual_forms(spelled[plain(s)], group_of, rule) for s in rule.spellings]
        forms = list(dict.fromkeys(form for each in named for form in each))
        held = sorted(dict.fromkeys(map(group_of.__getitem__, forms)), key=lambda g: not g.kind)
        if not held:
            continue
        if rule.action == "split":
            counts = {form: group_of[form].forms.pop(form) for form in forms}
            terms = [
                t for group in held for t in group.terms if not counts.keys().isdisjoint(t.forms)
            ]
            groups.append(Group(terms, counts, held[0].kind))
            group_of.update(dict.fromkeys(forms, groups[-1]))
            _relocate(groups[-1], region)
        elif rule.action == "merge":
            for group in held[1:]:
                group_of.update(dict.fromkeys(group.forms, held[0]))
                held[0].renamed = group.renamed | held[0].renamed
                held[0].take(group)
        else:
            for group in held:
                _change(group, rule, region)


def _usual_forms(forms: list[Form], group_of: dict[Form, Group], rule: NameRule) -> list[Form]:
    """A surname that two people share stands for the one whom it means most often."""
    if rule.action == "split" or not forms:
        return forms
    counts = Counter[Group]()
    for form in forms:
        counts[group_of[form]] += group_of[form].forms[form]
    usual = max(counts, key=lambda group: (bool(group.kind), counts[group]))
    return [form for form in forms if group_of[form] is usual]


def _change(group: Group, rule: NameRule, region: Region) -> None:
    if rule.action == "rename":
        group.renamed[rule.lang] = rule.value
    elif rule.action == "hide":
        group.hidden = True
    elif group.kind != rule.value:
        group.kind = NameKind(rule.value)
        _relocate(group, region)


def _relocate(group: Group, region: Region) -> None:
    group.place = region.best_place(group)[0] if group.kind == NameKind.PLACE else None
    group.reference = group.place.id if group.place else ""
