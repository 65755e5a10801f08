"""Turns the HTML of a status or a feed item into plain text."""

import html
import re
from html.parser import HTMLParser

from jadwal.tagger.entity import MAX_TEXT_LENGTH

#: Longer markup is left as it is, and so is rejected as too long a text.
MAX_MARKUP_LENGTH = 4 * MAX_TEXT_LENGTH

_BLOCKS = frozenset(
    {"p", "div", "br", "hr", "li", "dd", "dt", "td", "th", "tr", "pre", "blockquote", "img"}
    | {"h1", "h2", "h3", "h4", "h5", "h6", "ul", "ol", "table", "figure", "figcaption"}
    | {"article", "aside", "footer", "header", "section"}
)
_ENTITY = re.compile(r"&#?\w{1,8};")
_ENDLESS_NUMBER = re.compile(r"&#[0-9]{100,};?")
_HIDDEN = frozenset({"script", "style", "template"})


class _Lines(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[list[str]] = [[]]
        self.hidden = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.hidden |= tag in _HIDDEN
        if tag in _BLOCKS:
            self.lines.append([])

    def handle_endtag(self, tag: str) -> None:
        self.hidden &= tag not in _HIDDEN
        if tag in _BLOCKS:
            self.lines.append([])

    def handle_data(self, data: str) -> None:
        if not self.hidden:
            self.lines[-1].append(data)


def unescape(text: str) -> str:
    """Undo `&amp;` and its like once. html.unescape would also change the `&copy=1` of a link."""
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)


def text_of(markup: str) -> str:
    """The text that a browser would show, with a line for each paragraph."""
    if len(markup) > MAX_MARKUP_LENGTH:
        return markup
    parser = _Lines()
    # Older Pythons fail on an unknown "<![" section, and close() takes them quadratic time on
    # unfinished tags. The last tag makes the parser hand over everything without it.
    markup = _ENDLESS_NUMBER.sub("\ufffd", markup)
    parser.feed(markup.replace("<![CDATA[", "").replace("]]>", "").replace("<![", "<!-") + "<p>")
    lines = (" ".join("".join(parts).split()) for parts in parser.lines)
    return "\n".join(filter(None, lines))
