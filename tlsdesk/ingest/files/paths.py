"""What a file's path says of it: topic, language and date."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from functools import cache, lru_cache
from pathlib import Path

from tlsdesk.dates.field_dates import read_day, shown_order
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.languages import find_language

DEFAULT_TOPIC = "Articles"
_REFERENCE_FOLDERS = ("reference", "references")
_CLUTTER = ("__macosx", "thumbs.db", "desktop.ini", "table_of_contents")
_PAGE_PARTS = re.compile(r"[_.-](?:files|fichiers|archivos|Dateien|file|arquivos|ficheiros)$")
_EXPORTS_OF_POSTS = ("result.json", "messages.html", "tweets.js", "tweet.js", "Your archive.html")
_MEDIA = re.compile(r"photos|stickers|images|profile_pictures|video_files|css|js|assets|\w+_media")
_DAY_IN_NAME = re.compile(r"(?<!\d)(?:19|20)\d\d([-_.]?)(?:0[1-9]|1[0-2])\1[0-3]\d(?!\d)")
_OTHER_DAY_IN_NAME = re.compile(r"(?<!\d)(?:1[34]|25)\d\d([-_.]?)[01]\d\1[0-3]\d(?!\d)")
_NESTED_DAY = re.compile(r"(?:1[349]|2[05])\d\d/\d\d?/\d\d?")
_YEAR_OR_MONTH = re.compile(r"(?:1[349]|2[05])\d\d(?:[-_]\d\d)?")


@dataclass(frozen=True, slots=True)
class PathFacts:
    topic: str
    lang: str | None = None
    published: date | None = None

    def undated(self) -> "PathFacts":
        return PathFacts(self.topic, self.lang)


def printable(name: str) -> str:
    """A file's name may hold line breaks, and bytes that are not text in the system's locale."""
    if name.isprintable():
        return name
    decoded = name.encode(errors="surrogateescape").decode(errors="replace")
    return "".join(c if c.isprintable() else " " for c in decoded)


def is_wanted(name: str) -> bool:
    return not name.startswith((".", "~$")) and name.casefold() not in _CLUTTER


def without_page_parts(files: list[Path]) -> list[Path]:
    """A browser saves a page's frames and pictures in a folder named after it.

    Telegram and X save those of their posts beside the export.
    """
    pages = {file.with_suffix("") for file in files if file.suffix.casefold() in (".html", ".htm")}
    exports = {file.parent for file in files if file.name in _EXPORTS_OF_POSTS}

    @cache
    def holds_parts(folder: Path) -> bool:
        page = _PAGE_PARTS.sub("", folder.name)
        is_one = page != folder.name and folder.parent / page in pages
        is_one |= folder.parent in exports and bool(_MEDIA.fullmatch(folder.name))
        return is_one or (folder != folder.parent and holds_parts(folder.parent))

    return [file for file in files if not ((pages or exports) and holds_parts(file.parent))]


def is_reference(file: Path) -> bool:
    return file.parent.name.casefold() in _REFERENCE_FOLDERS


def reference_facts(file: Path) -> PathFacts:
    """`<lang>/reference/<topic>.txt`, or `<topic>/reference/<lang>.txt`."""
    above = printable(file.parent.parent.name)
    if (lang := _folder_language(file.stem)) and not _folder_language(above):
        return PathFacts(above or DEFAULT_TOPIC, lang)
    return PathFacts(printable(file.stem), _folder_language(above))


def folder_facts(folders: list[str]) -> PathFacts:
    """`<lang>/<topic>`, `<topic>/<lang>` or `<topic>`, at the end of a path."""
    # The home folder's name is the user's, and a topic's name heads every report.
    names = ("" if name == Path.home().name else name for name in ["", "", *folders][-2:])
    outer, inner = (printable(name).removesuffix(".mbox") for name in names)
    if lang := _folder_language(outer):
        return PathFacts(inner or DEFAULT_TOPIC, lang)
    if lang := _folder_language(inner):
        return PathFacts(outer or DEFAULT_TOPIC, lang)
    return PathFacts(inner or DEFAULT_TOPIC)


class ArticlePaths:
    """Places the files under one root, the folder that the analyst chose."""

    def __init__(self, root: Path, files: list[Path]) -> None:
        self._root_depth = len(root.parts) - 1
        self._shown_order = shown_order({file.parent.name for file in files})

    def of(self, file: Path, day_first: bool | None = None, lang: str | None = None) -> PathFacts:
        day_first = day_first if self._shown_order is None else self._shown_order
        folders = list(file.parent.parts[1:])
        published = None
        lang = lang or _language_above(file.parent, max(self._root_depth - 2, 1))
        # A date in a folder above the root is likelier a day of collection than of publication.
        for depth in range(len(folders), max(self._root_depth, 1) - 1, -1):
            if _NESTED_DAY.fullmatch(nested := "/".join(folders[max(depth - 3, 0) : depth])):
                published, folders = read_day(nested, lang), folders[: depth - 3]
                break
            if published := read_day(folders[depth - 1], lang, day_first):
                folders = folders[: depth - 1]
                break
        if in_name := _DAY_IN_NAME.search(file.stem):
            is_own_folder = len(folders) >= len(file.parts) - 3
            published = published if published and is_own_folder else read_day(in_name[0])
        elif lang and not published and (in_name := _OTHER_DAY_IN_NAME.search(file.stem)):
            with suppress(InputError):  # It may be only a number.
                published = read_day(in_name[0], lang)
        while len(folders) > self._root_depth and _YEAR_OR_MONTH.fullmatch(folders[-1]):
            folders.pop()
        place = folder_facts(folders)
        return PathFacts(place.topic, place.lang, published)


@lru_cache(maxsize=64)
def _language_above(folder: Path, depth: int) -> str | None:
    return next(filter(None, map(_folder_language, reversed(folder.parts[depth:]))), None)


def _folder_language(name: str) -> str | None:
    """Three-letter codes are left out: too many ordinary names, such as "war", are one."""
    code = find_language(name)
    return code if code and len(code) == 2 and len(name) != 3 else None
