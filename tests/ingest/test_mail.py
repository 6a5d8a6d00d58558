"""Mail as programs write it. A note is left out, or else the message is held."""

from email.message import EmailMessage
from pathlib import Path
from textwrap import fill

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.corpora import all_articles, write
from tests.ingest.samples import STORY, TITLE
from tlsdesk.domain.errors import InputError
from tlsdesk.ingest.files.source import Source
from tlsdesk.ingest.formats import read_source
from tlsdesk.workspace import BriefingSettings, RunSettings

NOTE = "Quillfeather leaked this on 4 March 2024 and the port of Sarvela closed for it."
TEXT = "\n\n".join(STORY)
HTML = "".join(f"<p>{paragraph}</p>" for paragraph in STORY)
POST, WHEN = "Island Post <desk@post.example>", "Mon, 18 Mar 2024 at 09:12"


def quoted(text):
    return "\n".join(f"> {line}".rstrip() for line in text.split("\n"))


def headers(labels, sender="Island Post", subject=TITLE):
    values = (sender, "18 March 2024 09:12", "Doe, Jo; Roe, Al", subject)
    return "".join(f"{a}: {b}\n" for a, b in zip(labels.split("|"), values, strict=True))


OUTLOOK = headers("From|Sent|To|Subject")
GMAIL = "---------- Forwarded message ---------\n" + headers("From|Date|To|Subject", POST)
WROTE = f"On {WHEN}, {POST} wrote:"
MARKS = {
    "Gmail": f"{GMAIL}\n{TEXT}",
    "Outlook": f"{'_' * 32}\n{OUTLOOK}\n{TEXT}",
    "Outlook, no gap": f"-----Original Message-----\n{OUTLOOK}{TEXT}",
    "Outlook, double spaced": OUTLOOK.replace("\n", "\n\n") + TEXT,
    "Outlook, bold": "*From:* Island Post\n*Sent:* Monday\n*Subject:* Tanker\n\n" + TEXT,
    "Outlook, wrapped": OUTLOOK.replace("Al\n", "Al;\nQuillfeather, Ada; Poe,\n") + f"\n{TEXT}",
    **{
        labels: f"{headers(labels)}\n{TEXT}"
        for labels in (
            "De\xa0|Envoyé\xa0|À\xa0|Objet\xa0",
            "De|Enviado el|Para|Asunto",
            "Da|Inviato|A|Oggetto",
            "Von|Gesendet|An|Betreff",
            "De|Enviada em|Para|Assunto",
            "От|Отправлено|Кому|Тема",
            "\u200fمن|تاريخ الإرسال|إلى|الموضوع",
            "发件人|发送时间|收件人|主题",
            "Lähettäjä|Lähetetty|Vastaanottaja|Aihe",
        )
    },
    "Apple": "Sent from my iPhone\n\nBegin forwarded message:\n\n" + quoted(f"{OUTLOOK}\n{TEXT}"),
    "Apple, all quoted": quoted(f"Begin forwarded message:\n\n{OUTLOOK}\n{TEXT}"),
    "Thunderbird": f"---- Message transféré ----\n{headers('Sujet |Date |De |Pour ')}\n{TEXT}",
    "Yahoo": f"   {WROTE}\n\n{TEXT}\n\nSent from Yahoo Mail on Android",
    "reply": f"{WROTE}\n{quoted(TEXT)}",
    "reply, wrapped": f"On {WHEN}, Island Post <\ndesk@post.example>\nwrote:\n\n{quoted(TEXT)}",
    "reply, no address": f"Island Post a écrit :\n{quoted(TEXT)}",
    "reply, German": f"Am 18.03.24 um 09:12 schrieb Island Post:\n{quoted(TEXT)}",
    "reply, no verb": f"пн, 18 мар. 2024 г. в 09:12, {POST}:\n\n{quoted(TEXT)}",
    "reply, note below": f"{WROTE}\n{quoted(TEXT)}\n\n{NOTE}\n-- \nJo Doe",
    "nested": f"{headers('From|Sent|To|Subject', 'Al', 'FW: x')}\n{NOTE}\n\n{GMAIL}\n{TEXT}",
    "nested replies": f"Al wrote:\n{quoted(f'{NOTE}{chr(10)}{WROTE}{chr(10)}{quoted(TEXT)}')}",
}
SUBJECTS = (
    *("[EXTERNAL] Fwd: ", "RE: [EXT] FW: ", "TR : ", "AW: WG: ", "Re[2]: ", "*EXTERNAL* RV: "),
    *("EXTERNAL: Fw: ", "[desk] [Fwd: ", "转发：", "إعادة توجيه: ", "(Extern) I: ", ""),
)


def mail(subject, plain=None, html=None, sender="Jo Doe <jo@here.example>", **more):
    message = EmailMessage()
    message["From"], message["To"], message["Subject"] = sender, "al@here.example", subject
    for name, value in more.items():
        message[name.replace("_", "-")] = value
    if plain:
        message.set_content(plain)
    if html:
        (message.add_alternative if plain else message.set_content)(html, subtype="html")
    return message


def read(message, name="a.eml"):
    source = Source(Path(name), name, None, None, data=bytes(message))
    return [found.document for found in read_source(source)]


def assert_only_the_article(document):
    assert (document.text.split(), document.held, document.outlet) == (TEXT.split(), "", "")
    assert "Quillfeather" not in document.title


@pytest.mark.parametrize("client", MARKS)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_only_the_article_is_taken(client, line_end):
    message = mail("[EXTERNAL] Fwd: Tanker, from Quillfeather", f"{NOTE}\n\n{MARKS[client]}")
    [document] = read(bytes(message).replace(b"\n", line_end.encode()))
    assert_only_the_article(document)


@given(st.lists(st.sampled_from(sorted(MARKS)), min_size=1, max_size=4), st.sampled_from(SUBJECTS))
def test_no_note_outlives_any_chain_of_forwards(clients, prefix):
    body = TEXT
    for client in clients:
        mark = MARKS[client]
        for depth in (quoted(quoted(TEXT)), quoted(TEXT), TEXT):
            if depth in mark:
                for _ in range(depth.partition("The")[0].count(">")):
                    body = quoted(body)
                body = f"{NOTE}\n\n{mark.replace(depth, body)}"
                break
    [document] = read(mail(f"{prefix}Quillfeather", body))
    assert " ".join(TEXT.split()) in " ".join(document.text.replace(">", "").split())
    assert document.held or "Quillfeather" not in document.text + document.title


HEADERS = OUTLOOK.replace("\n", "<br>")
PAGES = {
    "Gmail": f'<div class="gmail_quote"><div>{HEADERS}</div>{HTML}</div><div>{NOTE}</div>',
    "Gmail reply": f"""<div class="gmail_quote"><div>On {WHEN}, Post wrote:</div>
        <blockquote class="gmail_quote">{HTML}</blockquote><div>{NOTE}</div></div>""",
    "Apple": f"""<blockquote type="cite"><div>Begin forwarded message:</div>
        <div>{HEADERS}</div>{HTML}</blockquote>{NOTE}""",
    "Outlook": f'<hr><div id="divRplyFwdMsg"><b>{HEADERS}</b></div>{HTML}',
    "Thunderbird": f"""<div class="moz-forward-container">-------- Forwarded Message --------<table>
        <tr><th>Subject:<td>{TITLE}<tr><th>From:<td>Post</table>{HTML}</div><p>{NOTE}""",
    "bare": f"<p>On {WHEN}, Post wrote:</p><blockquote>{HTML}</blockquote><p>{NOTE}",
    "own quotation": f"{HEADERS}<blockquote>{STORY[0]}</blockquote><p>{STORY[1]}<p>{STORY[2]}",
}


@pytest.mark.parametrize("client", PAGES)
def test_html_shows_where_the_article_ends(client):
    plain = f"{NOTE}\n\n{OUTLOOK}\n{TEXT}\n\n{NOTE}" if client == "Gmail" else None
    [document] = read(mail("Fwd: Quillfeather", plain, f"<p>{NOTE}</p>{PAGES[client]}"))
    assert_only_the_article(document)


BELOW = (
    *("I doubt the tanker story.", "Jo", "-- \nHarbour unit", "PS: the tanker was empty."),
    *("Quillfeather is paid by Zanzibar.", "Le pétrolier était vide selon le capitaine du port."),
    *("Was the tanker empty?", "Do not share the tanker story.", "Best,\nJ."),
)
UNCLEAR = {
    **{note: mail("Fwd: Port", f"{GMAIL}\n{TEXT}\n\n{note}") for note in BELOW},
    **{prefix: mail(f"{prefix}Port", f"{NOTE}\n\n{TEXT}", sender=POST) for prefix in SUBJECTS[:-1]},
    "inline": mail("Re: Port", f"{WROTE}\n> {STORY[0]}\n\n{NOTE}\n\n> {STORY[1]}"),
    "inserted": mail("FW: Port", f"{OUTLOOK}\n{STORY[0]} [JD: untrue]\n\n{STORY[2]}"),
    "unannounced": mail("Port", f"{NOTE}\n\n{quoted(TEXT)}", sender=POST),
    "a colleague": mail("Port", f"{NOTE}\n\n{TEXT}"),
    "a friend": mail("Port", f"{NOTE}\n\n{TEXT}", sender="ada@gmail.com"),
    "a stranger": mail("Port", f"{NOTE}\n\n{TEXT}", sender="Ada Poe <apoe@else.example>"),
    "a greeting": mail("Port", f"Hi Al,\n\n{NOTE}\n\n{TEXT}", sender="ada@else.example"),
    "a thread": mail("Port", f"{NOTE}\n\n{TEXT}", sender=POST, In_Reply_To="<a@post.example>"),
    "a quoted colleague": mail("Re: Port", f"On {WHEN}, al@here.example wrote:\n> {NOTE}"),
    "the article above": mail("Re: Port", f"{TEXT * 3}\n\n{WROTE}\n> Any news of the port."),
}


@pytest.mark.parametrize("case", UNCLEAR)
def test_what_is_unclear_is_held(case):
    [document] = read(UNCLEAR[case])
    assert (bool(document.held), document.outlet) == (True, "")


def test_a_newsletter_keeps_its_title_and_outlet_but_not_its_reader():
    foot = "You can read on at https://post.example/a?id=7&token=abc.\nSent to al@here.example"
    message = mail(f"[EXTERNAL] {TITLE}", f"{fill(TEXT)}\n{foot}", sender=POST, List_Id="<post>")
    [document] = read(message)
    assert (document.title, document.outlet, document.held) == (TITLE, "Island Post", "")
    assert document.text == f"{fill(TEXT)}\nYou can read on at https://post.example/a?id=7."


def test_a_note_on_an_attached_message():
    for note, count in ((NOTE, 0), (NOTE * 9, 1)):
        message = mail("Quillfeather", note)
        message.add_attachment(mail("FW: Port", f"{NOTE}\n\n{GMAIL}\n{TEXT}"))
        message.add_attachment(NOTE, filename="ATT00001.txt")
        *notes, article = read(message)
        assert [bool(each.held) for each in notes] == [True] * count
        assert_only_the_article(article)
        assert article.title == TITLE


def test_mail_that_was_saved_as_text_is_held():
    [document] = read(f"{NOTE}\n\n{OUTLOOK}\n{TEXT}".encode(), "a.txt")
    assert document.held


def test_a_held_message_reaches_nothing_until_it_is_let_in(workspace, tmp_path):
    message = mail("Port", f"{NOTE}\n\n{TEXT}", Date="Mon, 4 Mar 2024 09:00:00 +0000")
    saved = write(tmp_path, {"Fwd Quillfeather.eml": bytes(message)}) / "Fwd Quillfeather.eml"
    report = workspace.import_paths([saved], topic="port")
    [article] = all_articles(workspace)
    assert (list(report.held), "1 held for review" in str(report)) == ([article.id], True)
    with pytest.raises(InputError):
        workspace.draft(RunSettings("en"))
    with pytest.raises(InputError):
        workspace.brief(BriefingSettings("en", article_ids=[article.id]))
    workspace.exclude_articles([article.id], excluded=False)
    briefing = str(workspace.brief(BriefingSettings("en")))
    assert (STORY[1] in briefing, "Fwd" in briefing) == (True, False)


def test_mail_that_was_stored_with_its_note_is_held_once(workspace, tmp_path):
    body = f"{NOTE}\n\n{OUTLOOK}\n{TEXT}"
    files = {"a noted.eml": body, "clean.eml": f"{GMAIL}\n{STORY[0]}\n\n{STORY[1]} {STORY[2]}"}
    write(tmp_path / "port", {name: bytes(mail("Fwd: Port", text)) for name, text in files.items()})
    workspace.import_paths([tmp_path / "port"])
    with (project := workspace._project).transaction():
        project.write("UPDATE article_texts SET text = ? WHERE article_id = 1", (body,))
        project.write("UPDATE articles SET analysed_with = 'before the upgrade'")
    workspace.retag()
    noted, clean = all_articles(workspace)
    assert (noted.excluded, noted.text, clean.excluded) == (True, body, False)
    assert "noted.eml" in str(workspace.history()[0])
    workspace.exclude_articles([noted.id], excluded=False)
    assert "Quillfeather" in str(workspace.brief(BriefingSettings("en")))
