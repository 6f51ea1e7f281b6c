import pytest

from spellforge.core.errors import BadInput
from spellforge.exchange.reading import read_spells


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Corvin’s Dart", "cp1252"),
        ("Corvin’s Dart", "mac-roman"),
        ("Dart for ½ damage", "cp1252"),
        ("Огненная стрела", "cp1251"),
        ("Płomień pożera świat", "cp1250"),
    ],
)
def test_an_older_encoding_is_read_and_named_with_a_line_that_depends_on_it(saved, name, encoding):
    reading = read_spells(saved(f"Name,Level,Text\r\n{name},2,It burns.\r\n".encode(encoding)))
    assert reading.spells[0].name == name
    assert f"“{name},2" in reading.notes[0]


@pytest.mark.parametrize("data", [b"Rust", "Été".encode(), "Été".encode("utf-8-sig")[3:]])
@pytest.mark.parametrize("mark", [b"", b"\xef\xbb\xbf"])
def test_utf_8_needs_no_note(saved, mark, data):
    assert read_spells(saved(mark + b"Name,Text\n" + data + b",It burns.")).notes == []


def test_another_encoding_can_be_chosen(saved):
    path = saved("Name,Level\nÉté,2".encode("cp850"))
    assert read_spells(path, encoding="CP850").spells[0].name == "Été"
    for encoding, cause in (("utf-8", "not utf-8 text"), ("runes", "not an encoding"), ("hex", "not an encoding")):
        with pytest.raises(BadInput, match=cause):
            read_spells(path, encoding=encoding)
