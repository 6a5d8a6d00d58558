"""Run in a Python that has tilse and sumy: do the job on standard input, and print the result."""

import json
import re
import sys
import time
from datetime import date
from importlib import import_module
from types import SimpleNamespace


def tilse(pairs):
    from tilse.data.timelines import GroundTruth, Timeline
    from tilse.evaluation.rouge import TimelineRougeEvaluator

    evaluator = TimelineRougeEvaluator(measures=["rouge_1", "rouge_2"])
    names = ("concat", "agree", "align_date", "align_content", "align")
    for pair in pairs:
        ours, theirs = (
            Timeline({date.fromisoformat(d): lines for d, lines in side.items()}) for side in pair
        )
        start = time.perf_counter()
        variants = zip(
            names, evaluator.evaluate_all(ours, GroundTruth([theirs])).values(), strict=True
        )
        scores = {
            f"{name}_r{n}": found[f"rouge_{n}"]["f_score"]
            for name, found in variants
            for n in (1, 2)
        }
        yield scores, time.perf_counter() - start


def sumy(sentences):
    from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
    from sumy.nlp.stemmers import Stemmer
    from sumy.utils import get_stop_words

    # Its own tokenizer needs a download, and this one is quicker.
    tokenizer = SimpleNamespace(to_words=lambda text: re.findall(r"\w+", text))
    for module, name in (("text_rank", "TextRank"), ("lex_rank", "LexRank"), ("lsa", "Lsa")):
        summarizer = getattr(import_module(f"sumy.summarizers.{module}"), f"{name}Summarizer")(
            Stemmer("english")
        )
        summarizer.stop_words = get_stop_words("english")
        document = ObjectDocumentModel([Paragraph([Sentence(s, tokenizer) for s in sentences])])
        start = time.perf_counter()
        assert len(summarizer(document, 10)) == 10
        yield time.perf_counter() - start


if __name__ == "__main__":
    print(json.dumps(list({"tilse": tilse, "sumy": sumy}[sys.argv[1]](json.load(sys.stdin)))))
