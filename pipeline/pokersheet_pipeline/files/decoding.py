"""Bytes to text, for every reader."""

import codecs
from collections.abc import Iterator
from typing import IO

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def wide_encoding(head: bytes) -> str | None:
    """The UTF-16 or UTF-32 encoding of a file that starts so, or None for a one-byte alphabet."""
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    sample = head[:2048]
    even, odd = sample[0::2].count(0), sample[1::2].count(0)
    if max(even, odd) > len(sample) * 0.35 and min(even, odd) < len(sample) * 0.05:
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def decode_narrow(data: bytes) -> str:
    """UTF-8, or Windows' Western code page; a file appended to by two programs can hold both."""
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return "".join(_decode_line(line) for line in data.splitlines(keepends=True))


def _decode_line(line: bytes) -> str:
    try:
        return line.decode("utf-8")
    except UnicodeDecodeError:
        return line.decode("cp1252", errors="replace")


def decoded_blocks(stream: IO[bytes], block_bytes: int) -> Iterator[str]:
    """The stream's text in pieces of about that size, with "\\n" line ends and no byte-order marks."""
    block = stream.read(block_bytes)
    wide = wide_encoding(block)
    decoder = codecs.getincrementaldecoder(wide)(errors="replace") if wide else None
    held = ""
    while block:
        if decoder is None and not block.endswith(b"\n"):
            block += stream.readline(block_bytes)
        text = held + (decoder.decode(block) if decoder else decode_narrow(block))
        block = stream.read(block_bytes)
        held = "\r" if block and text.endswith("\r") else ""
        yield _tidy(text.removesuffix(held))


def _tidy(text: str) -> str:
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text.replace("\ufeff", "")
