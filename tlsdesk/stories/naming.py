"""Call a story by the names that its articles use most."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from tlsdesk.domain.corpus.stories import Opening
from tlsdesk.names import cues
from tlsdesk.names.language import language
from tlsdesk.names.sounds import skeleton, sound
from tlsdesk.text.keywords import headline_keywords

_MOST_PARTS, _LONGEST_PART = 3, 40
_BESIDE_THE_FIRST = 0.35
_IN_MOST_ARTICLES, _SELDOM, _NO_HEADLINE = 0.6, 0.1, 0.4
# Countries and the like are named in every story, and so tell less.
_IN_A_HEADLINE, _WELL_KNOWN = 8, 0.7


def story_name(articles: Sequence[Opening]) -> str:
    """The most typical come first. One with no name in most of them opens with a headline word."""
    weights, holders = defaultdict[str, float](float), Counter[str]()
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    headlined: dict[str, set[int]] = defaultdict(set)
    for article in articles:
        counts = Counter[str]()
        for find, count in Counter(article.names).items():
            marks, _, spelling = find.partition("\t")
            is_doubtful = cues.UNSURE in marks and cues.ORDINARY in marks
            if 1 < len(spelling) <= _LONGEST_PART and not is_doubtful:
                key, shown = _identify(spelling, article.lang)
                is_headlined = spelling in article.title
                counts[key] += count + _IN_A_HEADLINE * is_headlined
                headlined[key] |= {article.id} if is_headlined else set()
                spellings[key][shown] += count
        holders.update(counts.keys())
        for key, count in counts.items():
            weights[key] += count**0.5 * (_WELL_KNOWN if key.startswith("=") else 1)
    for key in weights:  # An agency, say, is in every article and in no headline.
        weights[key] *= 1 if len(headlined[key]) > _SELDOM * len(articles) else _NO_HEADLINE
    best = sorted(weights.items(), key=lambda each: -each[1])[:_MOST_PARTS]
    keys = [key for key, weight in best if weight >= _BESIDE_THE_FIRST * best[0][1]]
    parts = [_usual(spellings[key]) for key in keys]
    if not keys or holders[keys[0]] < _IN_MOST_ARTICLES * len(articles):
        parts[:0] = _headline_word(articles, parts)
    unlike: dict[str, str] = {}
    for part in parts:  # London and Londres are one, but not United States and United Nations.
        unlike.setdefault(part if " " in part else sound(part)[:4], part)
    parts = list(unlike.values())
    return ", ".join(parts[:_MOST_PARTS]) or articles[0].title[:_LONGEST_PART] or "Untitled"


def _identify(spelling: str, lang: str) -> tuple[str, str]:
    """A key that its other spellings share, and how to show it."""
    if known := language(lang).known(spelling):
        return f"={known}", language("en").spellings.get(known, [spelling])[0]
    last = spelling.replace("-", " ").split()[-1:]
    return skeleton(sound("".join(last)))[:4] or spelling, spelling


def _usual(spellings: Counter[str]) -> str:
    """In Latin letters if any article has it so."""
    return max(spellings, key=lambda spelling: (spelling[0] < "\u0250", spellings[spelling]))


def _headline_word(articles: Sequence[Opening], names: Sequence[str]) -> list[str]:
    languages = Counter(article.lang for article in articles)
    lang = "en" if languages["en"] > 2 else languages.most_common(1)[0][0]
    words = headline_keywords([a.title for a in articles if a.lang == lang], lang)
    said = sound(" ".join(names))
    return [word.capitalize() for word in words[:1] if sound(word)[:4] not in said]
