"""Briefings against people's summaries; our scores against other scorers; speed against sumy."""

import json
import subprocess
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import mean

from tests.benchmarks.common import arguments, fitting, news_sentences, print_row, scorer, timed
from tests.benchmarks.timelines import references
from tlsdesk.domain.progress import silent
from tlsdesk.domain.timeline.briefings import BRIEFING_SUMMARIZERS
from tlsdesk.domain.timeline.timelines import lines_by_day, to_measure_of
from tlsdesk.engines.translators.router import Router
from tlsdesk.engines.translators.service import TranslationService
from tlsdesk.timeline.write.briefing import brief
from tlsdesk.timeline.write.coverage import coverage
from tlsdesk.timeline.write.pool import Pool
from tlsdesk.timeline.write.writer import summarizer_named
from tlsdesk.workspace import Workspace
from tlsdesk.workspace.scores import score


def ask_peer(peer, job, given):
    command = [peer, "-P", Path(__file__).with_name("peer_worker.py"), job]
    return json.loads(subprocess.check_output(command, input=json.dumps(given), text=True))


def briefings(data):
    """The coverage weights are fitted without the topic that is scored, in any language."""
    fit, rouge2 = fitting(), scorer(data, "score_briefing").rouge2
    cases = list(fit.briefing_cases(data))
    weights = {topic: fit.fit_briefing(cases, topic) for topic in {case[0] for case in cases}}
    print_row("briefing ROUGE-2", *fit.MULTILING.values(), "mean")
    for name in BRIEFING_SUMMARIZERS:
        by_language = {}
        for topic, lang, candidates, summaries in cases:
            method = (
                partial(coverage, scorer=weights[topic])
                if name == "coverage"
                else summarizer_named(name)
            )
            entries = brief(
                candidates,
                method,
                None,
                250,
                TranslationService(lang, Router([]), None, (), None, None, silent),
            )
            by_language.setdefault(lang, []).append(
                rouge2(" ".join(e.text for e in entries), summaries)
            )
        means = list(map(mean, by_language.values()))
        print_row(name, *means, f"{mean(means):.4f}")


def agreement(data, peer):
    independent, drafts = scorer(data, "score").score, []
    for corpus in ("ml-crisis", "t17"):
        with Workspace(None) as workspace:
            workspace.import_paths([data / corpus])
            drafts += [
                (workspace.draft(to_measure_of(truth), truth.topic), truth)
                for truth, _ in list(references(workspace))
            ]
    pairs = [[lines_by_day(side.entries) for side in pair] for pair in drafts]

    def largest_gap(expected, profile):
        ours = (
            score(draft.entries, [truth.entries], truth.lang, profile) for draft, truth in drafts
        )
        return max(
            abs(a[name] - b[name]) for a, b in zip(ours, expected, strict=True) for name in b
        )

    expected = [
        independent(*pair, truth.lang) for pair, (_, truth) in zip(pairs, drafts, strict=True)
    ]
    print_row(
        f"largest gap from score.py, {len(drafts)} timelines",
        f"{largest_gap(expected, 'content'):.5f}",
    )
    if peer:
        answers = ask_peer(
            peer,
            "tilse",
            [[{str(d): x for d, x in side.items()} for side in pair] for pair in pairs],
        )
        gap, seconds = timed(largest_gap, [scores for scores, _ in answers], "tilse")
        print_row(
            "largest gap from tilse",
            f"{gap:.5f}",
            f"{sum(s for _, s in answers) / seconds:.0f} times as fast",
        )


def speed(data, peer):
    sentences = news_sentences(data, 1000)
    print_row("1,000 sentences", "s", "s in sumy", "times as fast")
    for name, theirs in zip(
        ("textrank", "lexrank", "lsa"), ask_peer(peer, "sumy", sentences), strict=True
    ):
        pool = Pool([(sentence, "en") for sentence in sentences], [0] * len(sentences))
        _, ours = timed(lambda name=name, pool=pool: list(islice(summarizer_named(name)(pool), 10)))
        print_row(name, ours, theirs, f"{theirs / ours:.0f}")


def main():
    parser = arguments(__doc__)
    parser.add_argument("--peers", metavar="PYTHON", help="a Python that has tilse and sumy")
    options = parser.parse_args()
    briefings(options.data)
    if options.peers:
        speed(options.data, options.peers)
    agreement(options.data, options.peers)


if __name__ == "__main__":
    main()
