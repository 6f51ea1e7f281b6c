"""The inline HTML of card tools as Markdown, and back. A tag that is not mere formatting stays as typed."""

import html
import re
from collections.abc import Iterable

_BLOCKS = "br|p|div|ul|ol|hr|h[1-6]|blockquote"
_BLOCK_TAG = re.compile(rf"</?(?:{_BLOCKS})(?:\s[^<>]{{0,500}})?/?>", re.IGNORECASE)
_FORMATTING = f"{_BLOCKS}|b|strong|i|em|u|s|li|font|small|big|su[bp]|center|t[rdh]|table|thead|tbody|span"
_NOT_A_TAG = re.compile(rf"<(?!/?(?:{_FORMATTING})(?:\s[^<>]{{0,500}})?/?>)", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w{1,30};")
_STRESSED = re.compile(r"(?<![\\*])(\*{1,3})(?=[^\s*])([^*\n]+)(?<=[^\s\\])\1")


def is_html(text: str) -> bool:
    """Line breaks and paragraphs give HTML away. A lone `<b>` may be meant as typed."""
    return bool(_BLOCK_TAG.search(text))


def markdown_of(text: str) -> str:
    if "<" in text:
        from markdownify import markdownify

        text = markdownify(
            _tags_only(text),
            heading_style="atx",
            bullets="-",
            table_infer_header=True,
            escape_asterisks=False,
            escape_underscores=False,
        )
    else:
        text = entities_read(text)
    lines = "\n".join(line.rstrip() for line in text.split("\n"))
    return _with_blanks(re.sub(r"\n{3,}", "\n\n", lines)).strip()


def plain_text(text: str) -> str:
    if "<" not in text:
        return entities_read(text).strip()
    from bs4 import BeautifulSoup

    soup = BeautifulSoup(_tags_only(text), "html.parser")
    for gap in soup.select("br, span[class]"):
        gap.insert_before(" ")
    return soup.get_text().strip()


def _tags_only(text: str) -> str:
    """With any other `<` escaped, so that `<target>` stays as typed."""
    return _NOT_A_TAG.sub("&lt;", text)


def entities_read(text: str) -> str:
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)


def escaped(text: str) -> str:
    """For rpg-cards, which reads HTML and splits its lines at bars."""
    return html.escape(text, quote=False).replace("|", "&#124;").replace("\n", "<br>")


def html_of(markdown: str) -> str:
    def tagged(found: re.Match[str]) -> str:
        return ("<i>{}</i>", "<b>{}</b>", "<b><i>{}</i></b>")[len(found[1]) - 1].format(found[2])

    return _STRESSED.sub(tagged, escaped(markdown)).replace(r"\_", "_")


def paragraphs(parts: Iterable[str]) -> str:
    """A blank line between them, except within a table or a list."""
    joined, above = [], ""
    for part in filter(None, parts):
        together = part[:1] == above[:1] == "|" or part[:2] == above[:2] == "- "
        joined += ["\n" if together else "\n\n", part]
        above = part
    return "".join(joined[1:])


def headed(heading: str, text: str) -> str:
    """A paragraph that begins with its heading."""
    if not heading or text.lstrip("*_").casefold().startswith(f"{heading.casefold()}."):
        return text
    return f"**{heading}{'.' if heading[-1].isalnum() and text else ''}** {text}".strip()


def in_italics(text: str) -> str:
    return _with_blanks(text if "*" in text or "\n" in text else f"*{text}*")


def _with_blanks(text: str) -> str:
    """A row of underscores is a blank to write on, and not Markdown's."""
    return re.sub("_{3,}", lambda blank: r"\_" * len(blank[0]), text)
