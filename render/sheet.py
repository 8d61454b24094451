"""A picture's layout: a caption over columns of drawings and wrapped text."""

from collections.abc import Iterable, Iterator, Sequence
from string import ascii_letters, digits, punctuation
from xml.etree.ElementTree import Element

from rich.cells import cell_len

from .drawing import PAPER, canvas, element, markup, moved
from .language import Voice, printable
from .legend import SIGN_WIDTH, Entry

MARGIN = 20
TEXT_SIZE, CAPTION_SIZE, LINE_HEIGHT = 13, 17, 24
#: A longer caption is cut.
MOST_CAPTION = 1000
#: The Chinese punctuation that may not begin a line.
CLOSING = "，。、；：？！）”"
LATIN = ascii_letters + digits + punctuation


class Column:
    """Drawings and text, stacked from the top."""

    def __init__(self, width: float) -> None:
        self.width, self.height = width, 0.0
        self.parts: list[Element] = []

    def add(self, height: float, *parts: Element) -> None:
        """Put these below what is there."""
        self.parts.append(moved(0, self.height, *parts))
        self.height += height

    def write(self, text: str, size: float = TEXT_SIZE, indent: float = 0, **attributes: object) -> None:
        """Add a paragraph."""
        for line in _wrapped(printable(text), (self.width - indent) / size):
            self.add(size + 6, element("text", text=line, x=indent, y=size + 1, font_size=size, **attributes))

    def explain(self, entries: Iterable[Entry]) -> None:
        """Add entries one below another."""
        for sign, words in entries:
            self.add(0, moved(SIGN_WIDTH / 2, 9.5, sign))
            self.write(words, indent=SIGN_WIDTH + 6)
            self.add(LINE_HEIGHT - TEXT_SIZE - 6)
        self.add(4)

    def tabulate(self, entries: Iterable[Entry]) -> None:
        """Add short entries in as many columns as fit."""
        entries = list(entries)
        widest = max((_ems(entry.words) * TEXT_SIZE + SIGN_WIDTH + 2 for entry in entries), default=1)
        across = max(1, int(self.width // widest))
        for first in range(0, len(entries), across):
            row = [
                moved(
                    i * self.width / across + SIGN_WIDTH / 2, 9.5, sign,
                    element("text", text=words, x=15, y=4.5, font_size=TEXT_SIZE),
                )
                for i, (sign, words) in enumerate(entries[first : first + across])
            ]  # fmt: skip
            self.add(LINE_HEIGHT, *row)
        self.add(4 if entries else 0)


def sheet(caption: str, panels: Sequence[Column], voice: Voice) -> str:
    """An SVG file of columns of one width, side by side."""
    if len(caption) > MOST_CAPTION:
        caption = caption[:MOST_CAPTION] + "…"
    pitch = panels[0].width + MARGIN
    heading = Column(len(panels) * pitch - MARGIN)
    heading.write(caption, CAPTION_SIZE, font_weight=600)
    top = MARGIN + heading.height + (8 if caption else 0)
    picture = canvas(
        heading.width + 2 * MARGIN,
        top + max(panel.height for panel in panels) + MARGIN - 6,
        caption or voice.say("A huandoku position"),
        element("rect", width="100%", height="100%", rx=10, fill=PAPER),
        moved(MARGIN, MARGIN - 4, *heading.parts),
        *(moved(MARGIN + i * pitch, top, *panel.parts) for i, panel in enumerate(panels)),
    )
    return markup(picture, "xml") + "\n"


def _ems(text: str) -> float:
    """A generous guess at the width of text, in ems: the viewer chooses the font."""
    wide = sum(cell_len(sign) == 2 or sign in "MWmw@%" for sign in text)
    return 0.64 * len(text) + 0.36 * wide - 0.28 * sum(sign in " .,:;'ijlt" for sign in text)


def _wrapped(text: str, ems: float) -> Iterator[str]:
    """Lines of at most this width. They break at a space, or beside a Chinese character."""
    line = ""
    for sign in text:
        line += sign
        if _ems(line) <= ems or sign in CLOSING:
            continue
        head, space, tail = line.rpartition(" ")
        before_word = line.rstrip(LATIN)
        if space and cell_len(sign) == 1 and tail.isascii():
            yield head
            line = tail
        elif before_word and before_word != line and not before_word[-1].isascii():
            yield before_word
            line = line[len(before_word) :]
        else:
            yield line[:-1]
            line = sign
    if line:
        yield line
