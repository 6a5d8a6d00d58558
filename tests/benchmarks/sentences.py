"""Join the lines of NTREX's articles, split them again, and compare the ends.

Every third article was set aside while the rules were written, and only those are scored.
"""

import gzip
import json
import re
from collections import Counter, defaultdict

from tests.benchmarks.common import arguments, print_row
from tlsdesk.text.sentences import sentence_spans

ENDED = re.compile(r"[.!?…。！？؟।;][\s\"'”’“«»)\]」』\u200e\u200f]*$")
QUOTED = re.compile(
    r"“[^“”\n]{1,800}”|„[^„“”\n]{1,800}[“”]|«[^«»\n]{1,800}»|「[^「」\n]{1,800}」"
    r'|(?<![^\s\u3000-\uffff])"[^\s"][^"\n]{1,800}(?<!\s)"'
)


def tally(article):
    text, wanted, lang = "", set(), article["lang"]
    for line in map(str.strip, article["text"].split("\n")):
        text += line
        if ENDED.search(line):
            wanted.add(len(text))
        text += "\n" if len(text) not in wanted else "" if lang in ("zh", "ja") else " "
    found = {end for _, end in sentence_spans(text, lang) if text[end : end + 1] != "\n"}
    outside = wanted - {at for q in QUOTED.finditer(text) for at in range(q.start() + 1, q.end())}
    counts = {"found": found, "wanted": wanted, "right": found & wanted, "outside": outside}
    return Counter({name: len(ends) for name, ends in counts.items()}, met=len(found & outside))


def main():
    with gzip.open(arguments(__doc__).parse_args().data / "parallel" / "ntrex.jsonl.gz") as lines:
        articles = list(map(json.loads, lines))
    set_aside = sorted({article["id"].partition("/")[2] for article in articles})[2::3]
    totals = defaultdict(Counter)
    for article in articles:
        if article["id"].partition("/")[2] in set_aside:
            totals[article["lang"]] += tally(article)
    print_row("language", "precision", "recall", "recall outside quotations")
    for lang, n in [*totals.items(), ("all", sum(totals.values(), Counter()))]:
        print_row(lang, n["right"] / n["found"], n["right"] / n["wanted"], n["met"] / n["outside"])


if __name__ == "__main__":
    main()
