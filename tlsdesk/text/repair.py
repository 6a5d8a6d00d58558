"""Text that another program has damaged: decoded wrongly, left with entities, or cut short."""

import re

from tlsdesk.text.decoding import tidy

# What Windows-1252 and Latin-1 make of the later bytes of a character in UTF-8.
_LATER = "[\x80-\xbf€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]"
# It opens with one class of characters, which `re` skips to quickly.
_MISREAD = re.compile(
    rf"[Â-ð√‚ЂЅѕ](?:(?<=[Â-ß]){_LATER}|(?<=[à-ð]){_LATER}{{2}}|(?<=[a-z ]Ã) |(?<=â)€"
    r"|(?<=‚)Ä|(?<=√)[©®†§º°≥±]|(?<=вЂ|Р[Ѕѕ]))"
)
# A tokenizer may have parted a misread quotation mark or dash, which would be mended as a dagger.
_PARTED = re.compile("â€\\s(?=[™˜“”¢¦\ufffd])")
_ENTITY = re.compile(r"&#?\w{1,24};")
_CUT = re.compile(r"(?:…|\.\.\.)? ?\[\+?\d+ chars\]$")
_WHOLE_SENTENCES = re.compile(r".*[^\W\dA-Z]{3}[.!?][\"”»’]?(?=\s)", re.S)


def is_misread(text: str) -> bool:
    """It may be. This is quick, where ftfy takes as long as the rest of an import."""
    return not text.isascii() and bool(_MISREAD.search(text))


def tidy_for_repair(text: str) -> str:
    """Tidying would drop the control characters that a repair needs."""
    return text if is_misread(text) else tidy(text)


def repaired(text: str) -> str:
    """Tidied too, if it needed repair."""
    if text.endswith(" chars]") and (cut := _CUT.search(text, max(0, len(text) - 30))):
        # As news services end the start of an article that they give.
        whole = _WHOLE_SENTENCES.match(text, 0, cut.start())
        text = whole[0] if whole else f"{text[: cut.start()]}…"
    if not is_misread(text) and not ("&" in text and _ENTITY.search(text)):
        return text
    import ftfy

    unescaped = ftfy.fixes.unescape_html(ftfy.fixes.unescape_html(text))  # As in "&amp;quot;".
    lines = _PARTED.sub("â€", unescaped).split("\n")
    return tidy("\n".join(ftfy.fix_encoding(line) if is_misread(line) else line for line in lines))
