"""Merge, split, rename, retype and hide names, and say how translations write them."""

from collections.abc import Sequence

from tlsdesk.domain.corpus.names import LONGEST_NAME, Name, NameKind, NameRule
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.models import GlossaryTerm
from tlsdesk.domain.timeline.methods import check_choice
from tlsdesk.domain.wording import counted, one_line
from tlsdesk.store.file import journal
from tlsdesk.store.names import rules
from tlsdesk.store.names.spellings import bearers, key_of
from tlsdesk.store.topics import glossary
from tlsdesk.text.phonetics import consonants
from tlsdesk.workspace.names.names import Names


class NameEdits(Names):
    """The history notes no spelling, which would outlast the erasing of its article."""

    def merge_names(self, names: Sequence[Name]) -> None:
        """Into the first, which keeps its kind and whatever it was renamed to."""
        if len({name.id for name in names}) < 2 or len({name.topic_id for name in names}) > 1:
            raise InputError("Choose two or more names of one topic to merge")
        with journal.edit(self._project, f"merge {len(names)} names"):
            anchors = tuple(map(self._anchor, names))
            overruled = ["retype", "hide", *["rename"] * bool(self._rules(names[0], ["rename"]))]
            for other in names[1:]:
                rules.delete_rules(self._project, self._rules(other, overruled))
            rules.add_rule(self._project, names[0].topic_id, NameRule("merge", anchors))

    def split_name(self, name: Name, spellings: Sequence[str]) -> None:
        """These spellings become a name of their own. Case and accents do not tell them apart."""
        if unknown := [spelling for spelling in spellings if spelling not in name.spellings]:
            raise InputError(f"'{unknown[0]}' is no spelling of {name.name}")
        if not spellings or set(map(key_of, name.spellings)) <= set(map(key_of, spellings)):
            raise InputError("Choose some of the spellings, and leave at least one that differs")
        with journal.edit(self._project, "split name"):
            rules.add_rule(self._project, name.topic_id, NameRule("split", tuple(spellings)))

    def rename_name(self, name: Name, new: str) -> None:
        """In lists, on maps and for searches. With an empty one, it is called as it was found."""
        if len(new := one_line(new)) > LONGEST_NAME:
            raise InputError(f"A name can be at most {LONGEST_NAME} characters long")
        with journal.edit(self._project, "rename name"):
            self._set(name, NameRule("rename", (), new), is_wanted=bool(new))

    def retype_names(self, names: Sequence[Name], kind: NameKind | str) -> None:
        check_choice("kind", kind, tuple(NameKind))
        with journal.edit(self._project, f"retype {_noun(names)}"):
            for name in names:
                self._set(name, NameRule("retype", (), str(kind)))

    def hide_names(self, names: Sequence[Name], *, hidden: bool = True) -> None:
        """They leave the list, the map and the reader's marks, and searches pass them over."""
        with journal.edit(self._project, f"{'hide' if hidden else 'show'} {_noun(names)}"):
            for name in names:
                self._set(name, NameRule("hide", ()), is_wanted=hidden)

    def name_rules(self, topic: str | None = None) -> list[NameRule]:
        return list(rules.read_rules(self._project, self._one_topic_id(topic)).values())

    def _set(self, name: Name, rule: NameRule, *, is_wanted: bool = True) -> None:
        """In place of the name's earlier rules of that action."""
        earlier = self._rules(name, [rule.action])
        if is_wanted:  # Under the same spelling, so that other desks see one rule change.
            kept = earlier.pop(next(iter(earlier))).spellings if earlier else (self._anchor(name),)
            rules.add_rule(self._project, name.topic_id, rule._replace(spellings=kept))
        rules.delete_rules(self._project, earlier)

    def _rules(self, name: Name, actions: Sequence[str]) -> dict[int, NameRule]:
        own = set(map(key_of, self._own_spellings(name)))
        held = rules.read_rules(self._project, name.topic_id).items()
        return {i: r for i, r in held if r.action in actions and key_of(r.spellings[0]) in own}

    def _anchor(self, name: Name) -> str:
        for spelling in self._own_spellings(name):
            return spelling
        raise InputError(f"Each spelling of {name.name} more often means another name")

    def _own_spellings(self, name: Name) -> list[str]:
        """Those that usually mean it. First come those that no other name has, such as a full
        name, since new articles may shift what a shared surname means."""
        keys = {spelling: key_of(spelling) for spelling in name.spellings}
        held = bearers(self._project, name.topic_id, keys.values())
        ids = {s: [bearer.name_id for bearer in held.get(key, ())] for s, key in keys.items()}
        now = self.name_now(name)
        own = (s for s, each in ids.items() if now is None or each[:1] == [now.id])
        return sorted(own, key=lambda spelling: len(ids[spelling]) > 1)

    def name_variants(self, name: Name, spelling: str) -> list[str]:
        """Its spellings that a translation can safely have this one in place of: those that sound
        like it, and each language's usual one, if it has as many words."""
        key, sound = key_of(spelling), consonants(spelling)
        found = {
            key_of(each): each
            for each in reversed(self._own_spellings(name))
            if not each.isupper()  # Terms ignore case, and "US" is also "us".
            if len(each.split()) == len(spelling.split())
            if each in name.by_language.values() or (sound and consonants(each) == sound)
        }
        return [each for own, each in reversed(found.items()) if own != key]

    def glossary(self) -> list[GlossaryTerm]:
        return glossary.read_glossary(self._project)

    def save_glossary(self, terms: Sequence[GlossaryTerm]) -> None:
        """Replaces the whole glossary. It applies to translations from now on."""
        from tlsdesk.workspace.inputs import checked_glossary

        with journal.edit(self._project, "Edit the glossary"):
            glossary.replace_glossary(self._project, checked_glossary(terms))


def _noun(names: Sequence[Name]) -> str:
    return "name" if len(names) == 1 else counted(len(names), "name")
