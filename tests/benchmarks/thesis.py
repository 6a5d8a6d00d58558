"""Rebuild the thesis's tables 6.1 to 6.8 on ML-Crisis. Needs Apertium and distiluse installed."""

from dataclasses import replace
from statistics import mean

from tests.benchmarks.common import arguments, print_row
from tlsdesk.domain.progress import silent
from tlsdesk.domain.timeline.scopes import Scope
from tlsdesk.domain.timeline.timelines import to_measure_of
from tlsdesk.workspace import Method, Workspace, models
from tlsdesk.workspace.scores import score
from tlsdesk.workspace.timelines.runs import TopicRuns

LANGUAGES = ("es", "fr", "it")
METRICS = ("concat_r1", "concat_r2", "agree_r1", "agree_r2", "align_r1", "align_r2", "date_f1")
THESIS = Method(date_ranker="pagerank", summarizer="textrank-bm25")


class Tables:
    def __init__(self, workspace):
        project = workspace._project
        self.topics = [
            (TopicRuns(project, topic, silent), truths)
            for topic in workspace.topics()
            if (truths := {truth.lang: truth for truth in workspace._ground_truths(topic)})
        ]

    def drafts(self, lang, sources, ratio, method):
        """The period spans the ground truths of all the languages drawn on, as in section 5.3.2."""
        for runs, truths in self.topics:
            measures = [to_measure_of(truths[source]) for source in sources]
            settings = replace(
                to_measure_of(truths[lang]),
                sources=sources,
                start=min(measure.start for measure in measures),
                end=max(measure.end for measure in measures),
                dates=None,
                ratio=ratio,
                method=method,
                translator="apertium",
            )
            yield runs.draft(runs.plan(settings))[0], truths[lang]

    def row(self, table, lang, variant, sources=LANGUAGES, ratio=4, **parts):
        drafts = self.drafts(lang, sources, ratio, replace(THESIS, **parts))
        scores = [score(entries, [truth.entries], lang, "tilse") for entries, truth in drafts]
        print_row(table, lang, variant, *(mean(s[name] for s in scores) for name in METRICS))

    def late(self, table, encoder):
        for lang in LANGUAGES:
            for kept in ("tgt", "all"):
                self.row(
                    table,
                    lang,
                    kept,
                    strategy=f"late-{kept}",
                    summarizer="submodular",
                    encoder=encoder,
                )


def main():
    data = arguments(__doc__).parse_args().data
    with Workspace(None) as workspace:
        workspace.import_paths([data / "ml-crisis"])
        tables = Tables(workspace)
        print_row("table", "language", "variant", *METRICS)
        for ratio in (5, 4, 3):
            tables.row("6.1", "fr", f"r = {ratio}", ("fr",), ratio, strategy="single")
        for lang in LANGUAGES:
            tables.row("6.2", lang, "", (lang,), strategy="single")
        for lang in LANGUAGES:
            tables.row("6.3", lang, "", strategy="multilingual-dates")
        for runs, truths in tables.topics:
            mixes = [("es", "fr"), ("es", "it"), ("fr", "it"), LANGUAGES]
            counts = (
                f"{'+'.join(m)} {round(len(runs.candidates(Scope(m)).sources.days) / 4)}"
                for m in mixes
            )
            print_row("6.4", truths["es"].topic, *counts)
        for lang in LANGUAGES:
            first, second = (other for other in LANGUAGES if other != lang)
            for added in ((first,), (second,), (first, second)):
                tables.row("6.5", lang, "+".join(added), (lang, *added), strategy="early")
        for lang in LANGUAGES:
            for strategy in ("mid", "mid-further"):
                tables.row("6.6", lang, strategy, strategy=strategy)
        tables.late("6.7", "distiluse")
        if {f"fasttext-{lang}" for lang in LANGUAGES} <= {
            model.name for model in models.all_models()
        }:
            tables.late("6.8", "fasttext")
        else:
            print("Table 6.8 needs the aligned vectors for es, fr and it.")


if __name__ == "__main__":
    main()
