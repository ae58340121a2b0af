"""Bytes to text, in whichever encoding a spreadsheet or an editor saved them."""

import codecs
from typing import NamedTuple

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "utf-32")
# Excel's plain CSV is in one of these. With every encoding allowed, a few names mislead chardet.
# The Baltic page, 1257, is left out for that reason: it would turn Zoë into Zoė.
_CODE_PAGES = {
    **{f"cp{number}": f"Windows-{number}" for number in range(1250, 1257)},
    "mac-roman": "Mac Roman",
    "cp932": "Shift JIS",
    "gb18030": "GB 18030",
    "cp949": "Windows-949",
    "big5hkscs": "Big5",
}


class Decoded(NamedTuple):
    """A file's text. `guessed` names its code page, which no file states, unless it is Unicode."""

    text: str
    guessed: str | None

    def notes(self, name: str, remedy: str = "UTF-8") -> tuple[str, ...]:
        """Return a note on the file of this name if its code page was guessed, and else none."""
        if not self.guessed:
            return ()
        return (
            f"{name} does not say how its letters are encoded, and is read as {self.guessed}. "
            f"If a name looks wrong, save the file as {remedy}.",
        )


def decoded(data: bytes) -> Decoded | None:
    """Return the text that some bytes hold, or None if they are not text."""
    encoding = "utf-8-sig" if data.startswith(codecs.BOM_UTF8) else _detected(data)
    if encoding is None:
        return None
    try:
        text = data.decode(encoding)
    except UnicodeError:
        return None
    # Some exporters write the byte-order mark twice, and old ones pad a file or mark its end.
    return Decoded(text.lstrip("\ufeff").rstrip("\x00\x1a"), _CODE_PAGES.get(encoding))


def _detected(data: bytes) -> str | None:
    # It is slow to load on a phone, whose own sheets all have a byte-order mark.
    import chardet

    return chardet.detect(
        data,
        max_bytes=len(data) or 1,
        include_encodings=[*_UNICODE, *_CODE_PAGES],
        no_match_encoding=None,
        compat_names=False,
    )["encoding"]
