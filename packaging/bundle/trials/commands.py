"""Trials of the commands, and of what they load only when asked."""

import ast
import json
import sys
from pathlib import Path

from bench import MODELS, OUT, SAMPLE, imported, pdf_text, printed_by, sample_records, tlsdesk
from tiny_models import KNOWN

from tlsdesk.domain.models import ModelKind
from tlsdesk.domain.timeline.exports import FORMATS
from tlsdesk.domain.timeline.methods import SUMMARIZERS
from tlsdesk.engines.encoders.registry import load_encoder
from tlsdesk.engines.models.folder import BUNDLED_MODELS, own_models
from tlsdesk.engines.translators.argos import Argos
from tlsdesk.system.resources import RESOURCES

_PAGE = """<!DOCTYPE html><html lang="en"><head><meta charset="utf-8"><title>Port reopens</title>
<meta property="article:published_time" content="2024-03-09T08:00:00Z"></head>
<body><nav><a href="/">Subscribe today</a></nav><article><h1>Port reopens</h1>{}</article></body>
</html>"""


def every_import() -> str:
    """Also those inside functions, which no other trial may reach."""
    statements = {}
    for source in sorted(RESOURCES.parent.rglob("*.py")):
        module = ".".join(source.relative_to(RESOURCES.parents[1]).with_suffix("").parts)
        nodes = ast.walk(ast.parse(source.read_bytes()))
        found = [ast.unparse(n) for n in nodes if isinstance(n, ast.Import | ast.ImportFrom)]
        statements |= dict.fromkeys([f"import {module.removesuffix('.__init__')}", *found])
    windowless = "import tlsdesk.gui.app.system_libraries as s; assert not s.why_qt_cannot_start()"
    lines = [windowless, *(line for line in statements if "__future__" not in line)]
    Path("imports.py").write_text("\n".join(lines), encoding="utf-8")
    printed_by(sys.executable, "imports.py")
    return f"Ran all {len(lines) - 1} import statements of the product"


def bundled_models() -> str:
    models, packages = own_models(), {model.name: model for model in Argos().models().values()}
    assert {model.folder for model in models} == set(BUNDLED_MODELS.glob("*"))
    for model in models:
        if model.kind == ModelKind.ARGOS:
            assert packages[model.name].translate(["Sarvela, 2024."])[0]
        elif model.kind == ModelKind.SBERT:
            assert load_encoder(model.name).encode(["The port closed."], "en").any()
        else:
            load_encoder("fasttext")
    names = ", ".join(model.name for model in models)
    return f"Used the bundle's models as unpacked: {names}" if names else "It carries no models"


def translation() -> str:
    tlsdesk("models", "install", *MODELS.glob("*.argosmodel"))
    project = imported("sample", sample_records())
    first_day = ("--sources", "fr", "--from", "2024-03-04", "--to", "2024-03-04")
    for target, column in (("en", 1), ("es", 2)):
        pdf = OUT / f"translated-{target}.pdf"
        tlsdesk(
            "run", project, "--target", target, "--translator", "argos", *first_day, "--out", pdf
        )
        assert KNOWN[1][column] in pdf_text(pdf), pdf_text(pdf)
    return (
        "Translated the sample's first day from French to English and on to Spanish, with two "
        "tiny Argos packages trained on that article (translated-en.pdf, translated-es.pdf)"
    )


def every_export() -> str:
    for name, kind in FORMATS.items():
        tlsdesk("export", "sample.tlsdesk", "--format", name, "--out", f"{name}{kind.suffix}")
        assert Path(f"{name}{kind.suffix}").stat().st_size > 50, name
    return f"Exported {', '.join(FORMATS)}"


def every_summarizer() -> str:
    scores = Path("scores.csv")
    tlsdesk("import", "compared.tlsdesk", SAMPLE, "--topic", "sample")
    grid = ("--targets", "en", "--summarizer", "all")
    tlsdesk("compare", "compared.tlsdesk", *grid, "--out", scores)
    table = scores.read_text(encoding="utf-8")
    assert all(name in table for name in SUMMARIZERS), table
    return f"Drafted and scored the sample with all {len(SUMMARIZERS)} summarizers"


def worker_processes() -> str:
    """More text than is analysed in the command's own process."""
    records = [
        record | {"text": f"{record['text']} " * 4 + f"Report {copy}."}
        for copy in range(10)
        for record in sample_records()
    ]
    Path("many.jsonl").write_text("\n".join(map(json.dumps, records)), encoding="utf-8")
    counting = (
        "import sys, tlsdesk.__main__ as command, loky.backend.process as loky\n"
        "start = loky.LokyProcess.start\n"
        "loky.LokyProcess.start = lambda worker: (print('A worker starts'), start(worker))\n"
        "sys.exit(command.main())"
    )
    printed = printed_by(sys.executable, "-c", counting, "import", "many.tlsdesk", "many.jsonl")
    workers = printed.count("A worker starts")
    assert workers, printed
    assert f"{len(records)} articles added" in printed, printed
    return f"Imported {len(records)} articles with {workers} worker processes"


def saved_page() -> str:
    texts = [record["text"] for record in sample_records() if record["lang"] == "en"][:3]
    Path("page.html").write_text(_PAGE.format("".join(f"<p>{t}</p>" for t in texts)), "utf-8")
    tlsdesk("import", "page.tlsdesk", "page.html")
    article = json.loads(tlsdesk("articles", "page.tlsdesk", "--json"))
    assert (article["published"], article["lang"]) == ("2024-03-09", "en"), article
    assert texts[0][:40] in article["text"], article
    assert "Subscribe" not in article["text"], article
    return "Read a saved page: its date, its language, and its text without the menu"


def encoder_folder() -> str:
    tlsdesk("models", "install", MODELS / "tiny-bert")
    assert list(Path.home().rglob("tiny-bert/model/model.bin")), "It was not converted"
    method = ("--summarizer", "centroid", "--encoder", "tiny-bert", "--translator", "none")
    assert "2024-03-04" in tlsdesk("run", "sample.tlsdesk", "--target", "en", *method)
    return (
        "Installed a sentence-transformers folder, converted it with PyTorch, and drafted with it"
    )
