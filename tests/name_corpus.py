"""Invented news with real places, in two languages that spell one man differently."""

from tests.corpora import json_lines

# ruff: noqa: E501
TEXTS = [
    ("en", "2011-03-02", "The rebels in Benghazi said on Wednesday that Colonel Muammar Gaddafi had lost the east of Libya. Nobody believed that Gaddafi would leave."),
    ("en", "2011-03-09", "The tanks shelled the town of Misrata on Wednesday, and Colonel Muammar Gaddafi stayed in Tripoli. The doctors in Misrata asked for blood."),
    ("fr", "2011-03-16", "Le colonel Mouammar Kadhafi a parlé mercredi à Tripoli devant ses partisans. Selon la télévision, Kadhafi ne quittera jamais la Libye."),
    ("fr", "2011-04-06", "Un navire chargé de farine est arrivé mercredi à Benghazi, dans l'est de la Libye, après trois jours de mer."),
    ("en", "2011-04-13", "The envoys met on Wednesday in Paris, where Minister Odile Varnesse promised us more flour. Her critics said that Mrs Varnesse was late."),
    ("en", "2011-04-20", "On Wednesday the banker Mr Tobias Quennell froze the oil accounts in Tripoli, and Mr Quennell then resigned."),
]  # fmt: skip


def import_news(workspace, folder, texts=TEXTS, topic="libya"):
    """Into an empty project, the articles' ids run from 1."""
    records = [{"lang": lang, "date": day, "text": text} for lang, day, text in texts]
    path = json_lines(folder / f"{topic} {len(texts)}.jsonl", records)
    workspace.import_paths([path], topic=topic)
    return workspace
