"""Which parts of a news page are its own story, and which belong to others."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice, takewhile

from lxml.html import HtmlElement

from tlsdesk.ingest.parsers.markup import shown_text
from tlsdesk.text.decoding import tidy

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")

_COMMENTS = re.compile(
    r"(?<![a-z])(?:comment(?!ary|ator)|komment|coment[aá]rio|disqus|replies|responses)"
)
BESIDE = re.compile(
    r"side-?(?:bar|rail|col)|(?:right|left)-?rail|related|recommend|trending|popular|ticker"
    r"|most-?(?:read|viewed)|(?:latest|recent|more)[-_](?:news|posts|stories|articles)"
)
_NEXT = re.compile(r"next[-_]*(?:story|article|post)|(?:story|article|post)[-_]*next|up-?next")
_DEPTH = 30
_SHORTEST_HEADLINE = 8
_SHORTEST_PARAGRAPH = 50
_SHORTEST_LINKED_HEADLINE = 25
_LONGEST_TEASER = 600


def is_named(element: HtmlElement, pattern: re.Pattern[str]) -> bool:
    """By its class or its id."""
    return _holds(f"{element.get('class', '')} {element.get('id', '')}", pattern)


@lru_cache(20_000)
def _holds(names: str, pattern: re.Pattern[str]) -> bool:
    return bool(pattern.search(names.lower()))


def kind(element: HtmlElement) -> tuple[str, str]:
    """What the parts that one template made have in common."""
    return element.tag, "".join(element.get("class", "").split()[:1]).rstrip("0123456789")


def plain(element: HtmlElement) -> str:
    return " ".join(element.text_content().split())


def key(text: str) -> str:
    """The same whatever was made of the spaces between tags."""
    return "".join(tidy(text).split())


def with_ancestors(elements: Iterable[HtmlElement]) -> set[HtmlElement]:
    found: set[HtmlElement] = set()
    for element in elements:
        node: HtmlElement | None = element
        while node is not None and node not in found:
            found.add(node)
            node = node.getparent()
    return found


def drop(elements: Iterable[HtmlElement]) -> None:
    for element in list(elements):
        if element.getparent() is not None:
            element.drop_tree()


def paragraphs(element: HtmlElement) -> list[HtmlElement]:
    """Those that are prose, and not mostly links."""
    return [
        p
        for p in element.iter("p")
        if len(text := plain(p)) >= _SHORTEST_PARAGRAPH // (1 if " " in text else 2)
        and 2 * sum(len(plain(link)) for link in p.iter("a")) < len(text)
    ]


class Layout:
    def __init__(self, tree: HtmlElement, title: str) -> None:
        self.tree = tree
        self.heading, self.headline = _headline(tree, title)
        self.around_headline = with_ancestors([] if self.heading is None else [self.heading])
        self.prose = paragraphs(tree)
        self._around_body: set[HtmlElement] = set()

    def without_comments(self, lines: list[str]) -> list[str]:
        """Takes them out of the page too. What holds the body's opening is the story's own."""
        kept = set(map(key, lines))
        opening = islice((p for p in self.prose if key(plain(p)) in kept), 1)
        self._around_body = with_ancestors(opening)
        drop(block for block in self._blocks() if is_named(block, _COMMENTS))
        left = set(self.tree.iter("p"))
        said = {key(plain(p)) for p in self.prose if p not in left}
        self.prose = [p for p in self.prose if p in left]
        said -= {key(plain(p)) for p in self.prose} if said else set()
        return [line for line in lines if key(line) not in said]

    def outside(self) -> list[HtmlElement]:
        """All but the smallest part, or the article, that holds both headline and body."""
        if self.heading is None:
            return []
        both = [e for e in self.heading.iterancestors() if e in self._around_body]
        story = next((at for at, e in enumerate(both) if e.tag == "article"), 0)
        # The part around it may hold a byline, unless the page itself says where the story ends.
        story += bool(both) and both[story].tag != "article"
        others = (other for own in both[story:] for other in own.xpath("../*") if other is not own)
        return [other for other in others if other.tag != "head"]

    def sidebars(self) -> list[HtmlElement]:
        """Within the article, an aside with no heading often holds the byline."""
        own = [element for element in self.around_headline if element.tag == "article"]
        inside = {e for article in own for e in article.iter("aside", "footer")}
        return [
            element
            for element in self._blocks()
            if is_named(element, BESIDE)
            or element.get("role") in ("complementary", "banner")
            or (
                element.tag in ("aside", "nav", "footer")
                and (element not in inside or next(element.iter(*_HEADINGS), None) is not None)
            )
        ]

    def teasers(self) -> list[HtmlElement]:
        """Short parts of one kind, each around the linked headline of another story."""
        links = [
            link
            for link in self.tree.iter("a")
            if link not in self.around_headline
            and link.get("href", "#")[:1] != "#"
            and _is_a_headline(link)
            and link.getparent() is not self.heading
        ]
        leads: dict[HtmlElement, set[str]] = {}
        for link in links:
            for holder in link.iterancestors():
                if len(held := leads.setdefault(holder, set())) > 1:
                    break
                held.add(link.get("href", ""))
        cards = {}
        for card in links:
            while (up := card.getparent()) is not None and len(leads[up]) == 1:
                if up in self.around_headline or len(plain(up)) > _LONGEST_TEASER:
                    break
                card = up
            cards[card] = kind(card)
        counts = Counter(cards.values())
        return [card for card, its_kind in cards.items() if counts[its_kind] > 1]

    def linked_sections(self) -> list[HtmlElement]:
        """Each heading that leads to another page, and the little that stands under it."""
        found = []
        for heading in self.tree.iter(*_HEADINGS):
            under = takewhile(lambda e: e.tag not in _HEADINGS, heading.itersiblings())
            parts = [heading, *islice(under, _DEPTH)]
            is_linked = any(part.tag == "a" for part in (*parts, *heading.iterchildren()))
            if is_linked and sum(len(plain(part)) for part in parts) <= _LONGEST_TEASER:
                found += parts
        return found

    def other_stories(self) -> list[HtmlElement]:
        """Whole stories that stand before or after the page's own, for the reader to scroll to."""
        if self.heading is None:
            return []
        sizes = Counter(holder for p in self.prose for holder in islice(p.iterancestors(), _DEPTH))
        in_article = any(own.tag == "article" for own in self.around_headline)
        found, is_whole = [], False
        for own in self.heading.iterancestors():
            is_whole |= own.tag == "article" and sizes[own] > 1
            following = list(own.itersiblings()) if sizes[own] else []
            for other in [*following, *own.itersiblings(preceding=True)] if is_whole else following:
                is_twin = kind(other) == kind(own) and not (in_article and own.tag == "section")
                if _opens_with(other, self.heading.tag if is_twin else "") or (
                    sizes[own] > 1 and is_named(other, _NEXT) and _opens_with(other, *_HEADINGS)
                ):
                    found.append(other)
                elif is_whole:
                    found += (a for a in other.iter("article") if _opens_with(a, *_HEADINGS))
        return [story for story in found if sizes[story]]

    def _blocks(self) -> list[HtmlElement]:
        tags = ("div", "section", "aside", "nav", "header", "footer", "ul", "ol", "li", "article")
        blocks = self.tree.iter(*tags, "table", "td")
        own = self.around_headline | self._around_body
        return [block for block in blocks if block not in own]


def _opens_with(part: HtmlElement, *tags: str) -> bool:
    """Whether such a heading comes before its prose."""
    first = (e for e in part.iter("p", *_HEADINGS) if e.tag != "p" or paragraphs(e))
    return any(element.tag in tags for element in islice(first, 1))


def _is_a_headline(link: HtmlElement) -> bool:
    parent = link.getparent()
    if parent is None or next(link.iterancestors("p"), None) is not None:
        return False
    is_headed = parent.tag in _HEADINGS or next(link.iter(*_HEADINGS), None) is not None
    is_long = len(plain(link)) >= _SHORTEST_LINKED_HEADLINE
    return is_headed or (is_long and link.get("rel") != "author")


def _headline(tree: HtmlElement, title: str) -> tuple[HtmlElement | None, str]:
    """The heading, and the line of it, that shows the title, which may be worded otherwise."""
    wanted = set(title.casefold().split())

    def likeness(found: tuple[HtmlElement, str]) -> float:
        line = found[1]
        words = set(line.casefold().split())
        is_most = line in title and 2 * len(line) > len(title)
        return 1 if is_most else len(words & wanted) / len(words | wanted)

    for tags, least in ((("h1",), 0.3), (("h2", "h3"), 0.6), (("h1",), 0)):
        lines = [
            (heading, line)
            for heading in tree.iter(*tags)
            for line in shown_text(heading, spaced=True).split("\n")
            if len(line) >= _SHORTEST_HEADLINE or (line and line == title)
        ]
        if lines and likeness(best := max(lines, key=likeness)) >= least:
            return best
    return None, title
