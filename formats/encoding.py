"""From bytes to text, in the encoding that is given or else the one that is recognised."""

import codecs
import re
from collections.abc import Iterator
from itertools import chain

from ..game.errors import Unreadable
from .spelling import quoted

#: How many bytes may wait for a line's end before the encoding is chosen.
_MOST_HELD = 2**16
_NARROW = ["gb18030", "cp1252", "utf_16"]
#: Without a byte-order mark, these are likely only where there are zero bytes.
_WIDE = ["utf_8", "utf_16_le", "utf_16_be", "utf_32", *_NARROW]
#: An accent among plain letters, as in Hélène. The library would take it for half of a Chinese sign.
_ACCENTED = re.compile(rb"(?<=[A-Za-z])[\xdf-\xff](?![\x80-\xff])|(?<![\x80-\xff])[\xc0-\xff](?=[a-z]{2})")
#: Grids are mostly punctuation, which the library counts as noise, so it may accept any amount.
_ANY_NOISE = 10.0

#: Bytes that are not text become a lone surrogate, so that only their own line is an error.
_MARK_DAMAGE = "huandoku.mark_damage"
codecs.register_error(_MARK_DAMAGE, lambda error: ("\udcff", getattr(error, "end", 0)))


def check_encoding(name: str) -> str:
    """The name, if it is that of a text encoding. Raises Unreadable."""
    try:
        "a".encode(name)
    except (LookupError, TypeError, ValueError):
        raise Unreadable(
            "{text} is not an encoding, such as utf-8, gb18030 or cp1252", text=quoted(name)
        ) from None
    return name


def decoded(chunks: Iterator[bytes], encoding: str | None = None) -> Iterator[str]:
    """The text of a stream, as it arrives. An empty chunk marks a pause, and so does an empty text.

    Without an encoding, the first lines that are not ASCII settle it for the rest. Raises Unreadable.
    """
    held = b""
    while encoding is None:
        chunk = next(chunks, None)
        held += chunk or b""
        end = max(held.rfind(b"\n"), held.rfind(b"\r")) + 1
        if chunk is None or (not end and len(held) > _MOST_HELD):
            end = len(held)
        if not held[:end].isascii() or b"\0" in held[:end]:
            encoding = _recognised(held[:end])
        elif end or chunk == b"":
            yield held[:end].decode()
            held = held[end:]
        elif chunk is None:
            return
    decoder = codecs.getincrementaldecoder(check_encoding(encoding))(_MARK_DAMAGE)
    try:
        if held:
            chunks = chain([held], chunks)
        for chunk in chunks:
            if (text := decoder.decode(chunk)) or not chunk:
                yield text
        yield decoder.decode(b"", True)
    except UnicodeError as error:
        raise Unreadable("this is not {encoding}: {error!s:.100}", encoding=encoding, error=error) from None


def reads_back(text: str, encoding: str) -> bool:
    """Whether a file of this text in this encoding is read rightly without being told the encoding."""
    return "".join(decoded(iter([f"{text}\n".encode(encoding, "replace")]))).lstrip("\ufeff") == f"{text}\n"


def _recognised(sample: bytes) -> str:
    """UTF-8 is the default. Any other encoding is for charset-normalizer to tell."""
    is_wide = b"\0" in sample
    if not is_wide and _is_utf8(sample):
        return "utf-8"
    from charset_normalizer import from_bytes

    whole_signs = sample[: len(sample) // 4 * 4] if is_wide else sample
    likely = _WIDE if is_wide else ["cp1252"] if _ACCENTED.sub(b" ", sample).isascii() else _NARROW
    best = from_bytes(whole_signs, cp_isolation=likely, threshold=_ANY_NOISE).best()
    # Windows-1252 reads almost any bytes, so it would garble the UTF-8 lines of a mixed file in silence.
    has_utf8 = any(not line.isascii() and _is_utf8(line) for line in sample.splitlines())
    return "utf-8" if not best or (best.encoding == "cp1252" and has_utf8) else best.encoding


def _is_utf8(data: bytes) -> bool:
    return data.decode(errors="ignore").encode() == data
