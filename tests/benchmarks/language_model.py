"""What a real language model writes, and what the checks withhold.

It translates a draft of an ML-Crisis topic into English, and rewrites a draft of a T17 topic. Each
answer is printed with its evidence, since only a reader can say which of those that pass are wrong.
"""

import json
from pathlib import Path
from unittest.mock import patch

from tests.benchmarks.common import arguments, print_row
from tlsdesk.engines.language_model import client
from tlsdesk.workspace import LanguageModel, RunSettings, Workspace, models


def translations(workspace, dates):
    originals = workspace.draft(RunSettings("en", dates=dates, translator="none")).entries
    for original in originals:
        [line] = workspace.translated([original], "en")
        yield line.translated_by.startswith("Language model"), line.text


def rewrites(workspace, dates):
    draft = workspace.draft(RunSettings("en", dates=dates))
    for entry in draft.entries:
        [proposal] = workspace.rewrite(draft, [entry])
        yield bool(proposal.text), proposal.text or proposal.withheld


def measure(name, outcomes, answers):
    """`answers` is a file, so that a change to the checks needs no second run of the model."""
    known = json.loads(answers.read_text("utf-8")) if answers.exists() else {}
    asked, ask, passed = [], client.ask, []

    def recorded(server, task, material, meanwhile):
        if material not in known:
            known[material] = ask(server, task, material, meanwhile)
            answers.write_text(json.dumps(known), "utf-8")
        asked.append(material)
        return known[material]

    with patch.object(client, "ask", recorded):
        for has_passed, shown in outcomes:
            passed.append(has_passed)
            print(f"\n{len(passed)}. " + "\n".join(f"{m}\n=> {known[m]}" for m in asked))
            print("PASSED" if has_passed else "WITHHELD", shown, flush=True)
            asked.clear()
    print_row(name, f"{len(passed)} asked", f"{passed.count(False)} withheld")


def main():
    parser = arguments(__doc__)
    parser.add_argument("address", help="of a llama.cpp or Ollama server")
    parser.add_argument("answers", type=Path, help="a JSON file that keeps what it answered")
    parser.add_argument("--translate", default="yemen")
    parser.add_argument("--rewrite", default="haiti")
    parser.add_argument("--dates", type=int, default=20)
    given = parser.parse_args()
    tasks = {
        translations: sorted(given.data.glob(f"ml-crisis/*/{given.translate}")),
        rewrites: sorted(given.data.glob(f"t17/{given.rewrite}/articles.jsonl.gz")),
    }
    # The machine's own settings are left as they are.
    with patch("tlsdesk.system.settings._path", lambda name: given.answers.with_suffix(f".{name}")):
        models.connect(LanguageModel(given.address, translates=True))
        for task, paths in tasks.items():
            with Workspace(None) as workspace:
                workspace.import_paths(paths, topic="topic")
                measure(task.__name__, task(workspace, given.dates), given.answers)


if __name__ == "__main__":
    main()
