"""Score the stories found in piles, and count how often a topic is offered for parting."""

import gzip
import json
import random
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import mean

from tests.benchmarks.common import arguments, print_row, scorer, timed
from tests.corpora import json_lines
from tlsdesk.text.decoding import decode
from tlsdesk.workspace import Workspace

_PILES, _LARGEST_STORY, _MOST_STRAYS = 20, 100, 30
_AMONG_PARALLEL = {
    "Kavanaugh": "cbsnews.248384 cnn.304489 cbsnews.248471 newsweek.51328",
    "North Korea": "cnbc.com.6790 reuters.218861 bbc.381736",
    "Palu": "nytimes.184860 telegraph.405422",
    "Ryder Cup": "independent.226301 scotsman.133758",
    "Rangers": "bbc.381746 scotsman.133791 scotsman.133801",
}
"""Model-labelled: the articles of NTREX that tell of one story."""


def read(path):
    with gzip.open(path) as lines:
        return list(map(json.loads, lines))


def other_stories(data):
    """None is in the mixed pile. Each corpus's own strays stay in, and count against us."""
    stories = defaultdict(list)
    for topic in ("egypt", "syria"):
        for path in sorted(data.glob(f"ml-crisis/*/{topic}/*/*.txt")):
            lang, _, day = path.parts[-4:-1]
            stories[topic].append(
                {"lang": lang, "published": day, "text": decode(path.read_bytes())}
            )
    english = [data / "t17" / name for name in ("finan", "h1n1", "iraq")]
    for folder in (*english, *sorted((data / "entities").iterdir())):
        for record in read(folder / "articles.jsonl.gz"):
            stories[folder.name].append({"published": record["time"][:10], "text": record["text"]})
    for record in read(data / "parallel" / "ntrex.jsonl.gz"):
        article = record["id"].partition("/")[2]
        story = next((name for name, ids in _AMONG_PARALLEL.items() if article in ids), None)
        if story or record["lang"] == "en":
            stories[story].append({"lang": record["lang"], "text": record["text"]})
    return stories


def imported(workspace, folder, topic, records):
    """Gives their ids, with the story of each."""
    fields = ("lang", "published", "text")
    rows = (
        {k: r[k] for k in fields if k in r} | {"url": f"https://{topic}.example/{n}"}
        for n, r in enumerate(records)
    )
    workspace.import_paths([json_lines(folder / f"{topic}.jsonl", rows)], topic=topic)
    headers = workspace.article_headers(workspace.article_ids(topic))
    return {i: records[int(h.url.rpartition("/")[2])]["story"] for i, h in headers.items()}


def main():
    data, chance = arguments(__doc__).parse_args().data, random.Random(20)
    b_cubed = scorer(data, "product").b_cubed
    records = [
        record | {"story": story}
        for story, held in other_stories(data).items()
        for record in chance.sample(held, min(len(held), _LARGEST_STORY))
    ]
    with tempfile.TemporaryDirectory() as at, Workspace(Path(at) / "p.tlsdesk", create=True) as w:

        def score(topic, truth):
            given = {i: story.name for story in w.stories(topic) for i in story.articles}
            return b_cubed([(truth[i] or i, given.get(i, i)) for i in w.article_ids(topic)])

        mixed = imported(w, Path(at), "mixed", read(data / "piles" / "mixed.jsonl.gz"))
        print_row("The mixed pile: F1, seconds", *timed(score, "mixed", mixed))
        truth, by_story = imported(w, Path(at), "others", records), defaultdict(list)
        for article_id, story in truth.items():
            by_story[story].append(article_id)
        strays, piles = by_story.pop(None), [f"pile {number}" for number in range(_PILES)]
        for pile in piles:
            ids = chance.sample(strays, chance.randrange(_MOST_STRAYS))
            for held in chance.sample(list(by_story.values()), chance.randint(2, 13)):
                ids += chance.sample(held, chance.randint(12, len(held)))
            w.create_topic(pile, ids)
        scores = [score(pile, truth) for pile in piles]
        print_row("Drawn piles: mean and lowest F1", mean(scores), min(scores))
        print_row("Piles offered", f"{sum(map(w.holds_several_stories, piles))} of {_PILES}")
        alone = [w.create_topic(story, ids).name for story, ids in by_story.items()]
        offered = list(filter(w.holds_several_stories, alone))
        print_row("Single stories offered", f"{len(offered)} of {len(alone)}", *offered)


if __name__ == "__main__":
    main()
