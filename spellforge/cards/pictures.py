"""Checking a player's picture, and cutting it down to what print needs."""

import re
import struct
from base64 import b64decode, b64encode
from io import BytesIO
from pathlib import Path
from warnings import catch_warnings
from xml.etree import ElementTree

from msgspec.structs import replace
from PIL import Image, ImageOps

from spellforge.core.errors import BadInput, quoted
from spellforge.core.picture import Picture
from spellforge.core.spell import Spell

MOST_BYTES = 30 * 2**20
MOST_SVG_BYTES = 2 * 2**20
MOST_PIXELS = 50_000_000
# At 300 dpi, the shorter side covers the widest named card.
SHORTER_SIDE, LONGER_SIDE = 900, 1800

_MOST_KEPT_BYTES = 4 * 2**20
_DEEPEST_SVG = 100
_DAMAGED = "The picture is damaged, or is not a PNG, JPEG, WebP or SVG."
_TOO_MANY_PIXELS = f"The picture has more than {MOST_PIXELS // 10**6} million pixels, which is the most."
_SVG, _XLINK = "http://www.w3.org/2000/svg", "http://www.w3.org/1999/xlink"
_EMBEDDED = re.compile(r"data:image/\w+;base64,(.*)", re.DOTALL)
# Qt reads an SVG's tags by these prefixes.
ElementTree.register_namespace("", _SVG)
ElementTree.register_namespace("xlink", _XLINK)


def read_picture(path: Path) -> Picture:
    """Raises BadInput, which names the file."""
    try:
        if not path.is_file():
            raise BadInput("There is no such file.")
        with path.open("rb") as file:
            return checked_picture(Picture(file.read(MOST_BYTES + 1)))
    except (BadInput, OSError) as error:
        reason = f"{error.strerror}." if isinstance(error, OSError) else error
        raise BadInput(f"Cannot use {path.name}. {reason}") from error


def with_checked_picture(spell: Spell) -> Spell:
    """Raises BadInput, which names the spell."""
    try:
        return replace(spell, picture=spell.picture and checked_picture(spell.picture))
    except BadInput as error:
        raise BadInput(f"Cannot save {quoted(spell.name)}. {error}") from error


def checked_picture(picture: Picture) -> Picture:
    """The picture as it is stored. One that was stored before comes back unchanged. Raises BadInput."""
    data = picture.data
    if len(data) > MOST_BYTES:
        raise BadInput(f"The picture is larger than {MOST_BYTES // 2**20} MB, which is the most.")
    is_svg = data.removeprefix(b"\xef\xbb\xbf").lstrip().startswith(b"<")
    return replace(picture, data=_self_contained(data) if is_svg else _reduced(data), hash="")


def _reduced(data: bytes) -> bytes:
    try:
        with catch_warnings(action="ignore"), Image.open(BytesIO(data), formats=("PNG", "JPEG", "WEBP")) as image:
            if image.width * image.height > MOST_PIXELS:
                raise BadInput(_TOO_MANY_PIXELS)
            image.load()
            scale = min(1, SHORTER_SIDE / min(image.size), LONGER_SIDE / max(image.size))
            # A photograph's EXIF may turn it, and may say where it was taken.
            if scale == 1 and image.format != "WEBP" and len(data) <= _MOST_KEPT_BYTES and not image.getexif():
                return data
            small = ImageOps.exif_transpose(image).convert("RGBA" if image.has_transparency_data else "RGB")
    except Image.DecompressionBombError as error:
        raise BadInput(_TOO_MANY_PIXELS) from error
    except (OSError, SyntaxError, TypeError, ValueError, struct.error) as error:
        raise BadInput(_DAMAGED) from error
    small = small.resize((max(1, round(small.width * scale)), max(1, round(small.height * scale))), reducing_gap=3)
    saved = BytesIO()
    small.save(saved, "PNG" if small.mode == "RGBA" else "JPEG", quality=90)
    return saved.getvalue()


def _self_contained(data: bytes) -> bytes:
    """An SVG without its links to anything outside itself."""
    if len(data) > MOST_SVG_BYTES:
        raise BadInput(f"The picture is larger than {MOST_SVG_BYTES // 2**20} MB, which is the most for an SVG.")
    if b"<!ENTITY" in data or b"\0" in data:
        raise BadInput("The SVG defines entities, or is not UTF-8. Save it again as a plain SVG.")
    try:
        root = ElementTree.fromstring(data)
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        raise BadInput(_DAMAGED) from error
    if root.tag not in ("svg", f"{{{_SVG}}}svg"):
        raise BadInput(_DAMAGED)
    _unlink(root, 0)
    return bytes(ElementTree.tostring(root, encoding="utf-8"))


def _unlink(element: ElementTree.Element, depth: int) -> None:
    if depth > _DEEPEST_SVG:
        raise BadInput(f"The SVG is nested more than {_DEEPEST_SVG} deep, which is the most.")
    is_image = element.tag.casefold().endswith("image")
    for key, link in list(element.attrib.items()):
        if key.rpartition("}")[2] != "href" or (link.startswith("#") and not is_image):
            continue
        del element.attrib[key]
        if embedded := _EMBEDDED.fullmatch(link):
            try:
                inner = _reduced(b64decode(embedded[1]))
            except ValueError as error:
                raise BadInput(_DAMAGED) from error
            kind = "png" if inner.startswith(b"\x89PNG") else "jpeg"
            element.set(key, f"data:image/{kind};base64,{b64encode(inner).decode()}")
    for child in element:
        _unlink(child, depth + 1)
