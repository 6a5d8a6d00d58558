"""What the analyst rejected or edited out, so that no other part of a report brings it back."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from urllib.parse import unquote, urlsplit

import regex

from tlsdesk.domain.corpus.articles import ArticleHeader
from tlsdesk.domain.timeline.timelines import Citation, Entry, Status
from tlsdesk.text.folding import fold
from tlsdesk.text.overlap import share_kept
from tlsdesk.text.phonetics import consonants
from tlsdesk.text.words import UNSPACED, searchable, stop_words, words

GAP = "[…]"

# Where there are no spaces, each pair of characters stands for a word.
_WORD = regex.compile(rf"(?=([{UNSPACED}]{{2}})).|([^\W_{UNSPACED}]+)")
_GAPS = regex.compile(r"\0(?:[ \-'’.]*\0)*")
_SAME_SENTENCE, _REWORDED = 0.8, 0.6
"""The share of the shorter one's words that two sentences have in common."""
_SHORTEST_SENTENCE = 6
_SHORTEST_STEM, _LONGEST_ENDING, _FEWEST_CONSONANTS, _FEWEST_DIGITS = 4, 3, 3, 5


def _words(text: str) -> list[str]:
    return [pair or word for pair, word in _WORD.findall(text)]


def _keys(texts: Iterable[str]) -> set[str]:
    return {_key(word) for word in _words(" ".join(texts))}


def _key(word: str) -> str:
    return searchable(word).replace(" ", "")


def _is_near(one: set[str], other: set[str], share: float = _SAME_SENTENCE) -> bool:
    return len(one & other) >= share * min(len(one), len(other)) > 0


def is_cut_from(text: str, quote: str) -> bool:
    """Whether the text is the quote with words taken out, as a file may have it unmarked."""
    own, quoted = _keys([text]), _keys([quote])
    return _is_near(own, quoted, _REWORDED) and not own >= quoted


def is_repeated_in(sentence: str, text: str) -> bool:
    """Whether most of its words stand there, in their order."""
    return share_kept(sentence, text) >= _REWORDED


class Sentences:
    """It holds any near copy of its sentences."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._sentences = [set(words(fold(text))) for text in set(texts)]

    @classmethod
    def rejected_among(cls, entries: Iterable[Entry]) -> "Sentences":
        rejected = (entry for entry in entries if entry.status == Status.REJECTED)
        return cls(text for e in rejected for text in (e.text, *(c.quote for c in e.citations)))

    def __contains__(self, text: str) -> bool:
        own = set(words(fold(text))) if self._sentences else set()
        return any(_is_near(own, other) for other in self._sentences)


class _Vocabulary:
    """It holds its words with other endings too, and its names in other spellings and scripts."""

    def __init__(self, found: Iterable[str], shown: set[str]) -> None:
        self._shown = shown
        hidden = {word for word in found if _key(word) not in shown}
        self.keys = set(map(_key, hidden))
        self._stems = {k[: max(_SHORTEST_STEM, len(k) - 1)] for k in self.keys if k.isalpha()}
        sounds = (consonants(word) for word in hidden if not word.islower())
        self._sounds = {sound for sound in sounds if len(sound) >= _FEWEST_CONSONANTS}

    def __contains__(self, word: str) -> bool:
        if not self.keys or (key := _key(word)) in self._shown:
            return False
        ends = range(max(_SHORTEST_STEM, len(key) - _LONGEST_ENDING), len(key) + 1)
        is_alike = not word.islower() and consonants(word) in self._sounds
        return key in self.keys or is_alike or any(key[:end] in self._stems for end in ends)

    def is_in(self, text: str) -> bool:
        return bool(self.keys) and any(word in self for word in _words(text))

    def masked(self, text: str) -> str:
        letters = list(text)
        for found in _WORD.finditer(text) if self.keys else ():
            if (word := found[1] or found[2]) in self:
                letters[found.start() : found.start() + len(word)] = "\0" * len(word)
        return _GAPS.sub(GAP, "".join(letters))


class Omissions:
    """A name that was edited out is hidden everywhere, and any other word in its own sources.

    A word that the timeline still has is no secret.
    """

    def __init__(
        self,
        shown: Sequence[Entry],
        whole: Sequence[Entry],
        judged: Sequence[Entry],
        translations: Mapping[str, Sequence[str]],
    ) -> None:
        """`shown` is the report's part of the `whole` timeline, and `judged` what the analyst
        rejected or edited anywhere in the topic. `translations` are the machine's, by original.

        What the machine cut from a sentence is not edited out.
        """
        self._rejected = Sentences.rejected_among(judged)
        self._shown = _keys(entry.text for entry in shown)
        self._said: dict[str, set[str]] = defaultdict(set)
        self._drafted: dict[str, str] = {}
        for entry in shown:  # The parts of a split entry say its quote between them.
            for cited in entry.citations:
                self._drafted[cited.quote] = entry.as_drafted(cited.quote)
                self._said[cited.quote] |= _keys([entry.text])
        self._cut: dict[str, str] = {}
        self._lost: dict[str, set[str]] = defaultdict(set)
        self._by_article: dict[int, set[str]] = defaultdict(set)
        names: set[str] = set()
        for entry in (e for e in (*shown, *judged) if e.edited):
            for cited in entry.citations:
                names |= self._compare(entry, cited, translations)
        cut = (pair for pair in self._cut.items() if not self._says(pair[0]))
        self._cut_sentences = Sentences(text for pair in cut for text in pair)
        self._names = _Vocabulary(names, self._shown | _keys(entry.text for entry in whole))
        self._all_names = names
        self._words = _Vocabulary(names.union(*self._by_article.values()), self._shown)

    def _compare(
        self, entry: Entry, cited: Citation, translations: Mapping[str, Sequence[str]]
    ) -> set[str]:
        """Notes what the entry lacks of its quote, and gives the names among that."""
        kept, is_foreign = _keys([entry.text]), cited.lang != entry.lang
        drafted = original = entry.as_drafted(cited.quote)
        if is_foreign:
            drafted = max(
                translations.get(original, ()),
                key=lambda text: len(kept & _keys([text])),
                default="",
            )
        if drafted and kept >= _keys([drafted]):
            return set()
        self._cut[cited.quote] = entry.text
        gone = _telling(drafted, entry.lang, kept | self._shown)
        self._lost[drafted] |= gone
        names = {word for word in gone if not word.islower()}
        if is_foreign and (names or not drafted):
            # Which of the original's words was that name is not known, so all its names go.
            foreign = {w for w in _telling(cited.quote, cited.lang, self._shown) if not w.islower()}
            sounds = {consonants(w) for w in _words(entry.text) if not w.islower()} - {""}
            gone |= {word for word in foreign if consonants(word) not in sounds}
            names = names or {word for word in gone if word[0].isupper()}
        self._by_article[cited.article_id] |= gone
        return names

    def _says(self, quote: str) -> bool:
        return self._said.get(quote, set()) >= _keys([self._drafted.get(quote, quote)])

    def allows(self, sentence: str) -> bool:
        """Of one that no entry cites."""
        is_dismissed = sentence in self._rejected or sentence in self._cut_sentences
        return not (is_dismissed or self._words.is_in(sentence))

    def allows_quote(self, quote: str) -> bool:
        if self._names.is_in(quote):  # Perhaps in a part that the machine cut.
            return self._said.get(quote, set()) >= _keys([quote])
        return quote not in self._cut or self._says(quote)

    def brought_back(self, paragraph: str) -> list[str]:
        """The words that were edited out of a line, where the paragraph repeats it with them."""
        lost = (gone for line, gone in self._lost.items() if is_repeated_in(line, paragraph))
        keys = _keys(word for gone in lost for word in gone)
        return [*dict.fromkeys(w for w in _words(self.masked(paragraph)) if _key(w) in keys)]

    def hides_words_of(self, entry: Entry) -> bool:
        """If so, any other account of its event may hold them, in words that we cannot match."""
        cut = (c.article_id for c in entry.citations if not self.allows_quote(c.quote))
        return any(self._by_article.get(article_id) for article_id in cut)

    def masked(self, text: str) -> str:
        return self._names.masked(text)

    def header(self, article: ArticleHeader) -> ArticleHeader:
        own, hidden = self._by_article.get(article.id), self._names
        if own:
            names = (name for name in self._all_names if name in hidden)
            hidden = _Vocabulary(own.union(names), self._shown)
        title = hidden.masked(article.title)
        # Where a file gave no title, it is the article's opening words.
        if len(words(title)) >= _SHORTEST_SENTENCE and article.title in self._rejected:
            title = GAP
        link = urlsplit(article.url)
        place = unquote(f"{link.path} {link.query}")
        is_telling = hidden.is_in(place) or hidden.is_in(place.title())
        is_telling |= any(len(k) > _SHORTEST_STEM and k in fold(place) for k in hidden.keys)
        # "Reuters said" may well be edited out, and Reuters is the source all the same.
        is_site = any(len(key) > 2 and key in link.netloc for key in _keys([article.outlet]))
        return replace(
            article,
            title=title,
            url="" if is_telling else article.url,
            outlet=article.outlet if is_site else hidden.masked(article.outlet),
            source="" if is_telling else hidden.masked(article.source),
        )


def _telling(text: str, lang: str, known: set[str]) -> set[str]:
    """Its words that are not known, and that could say something by themselves."""
    found = set()
    for place, word in enumerate(_words(text)):
        # A list of stop words holds "Will" and "Bill", but within a sentence these are names.
        is_common = fold(word) in stop_words(lang) and not (place and word[0].isupper())
        is_short = len(word) < (_FEWEST_DIGITS if word.isdigit() else 2)
        if not (is_common or is_short or _key(word) in known):
            found.add(word)
    return found
