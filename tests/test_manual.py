"""The manual's commands run as they are written, and its links lead somewhere."""

import io
import re
import shlex
from pathlib import Path

import pytest

from spellforge_ui.cli import main
from spellforge_ui.loading_qt import LINUX_PACKAGES

ROOT = Path(__file__).parent.parent
PAGES = {str(path.relative_to(ROOT)): path for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md")))}


def commands_in(page):
    """Each command's words, with the text of its here-document."""
    script = "".join(re.findall(r"^```sh\n(.*?)^```", page.read_text("utf-8"), re.S | re.M)).replace("\\\n", " ")
    found = re.findall(r"^spellforge ([^\n]*?)(?: <<'?(\w+)'?\n(.*?)^\2)?$", script, re.S | re.M)
    return [(shlex.split(line, comments=True), given) for line, _, given in found]


@pytest.mark.parametrize("name", [name for name, page in PAGES.items() if commands_in(page)])
def test_the_commands_work(name, tmp_path, monkeypatch, capsys, qapp):
    monkeypatch.chdir(tmp_path)
    for words, given in commands_in(PAGES[name]):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(given.encode())))
        assert main(words) == 0, f"{shlex.join(words)}: {capsys.readouterr()}"


@pytest.mark.parametrize("name", PAGES)
def test_the_commands_can_be_typed_in_cmd_and_powershell_5(name):
    blocks = "".join(re.findall(r"^```(?:sh|console)\n(.*?)^```", PAGES[name].read_text("utf-8"), re.S | re.M))
    lines = [re.sub(r'"[^"$]*"', "", line.removeprefix("$ ")) for line in blocks.splitlines()]
    assert [line for line in lines if re.match(r"(spellforge|uv|py|pip).*([&#'*$;<(]|\\$)", line)] == []


@pytest.mark.parametrize("name", PAGES)
def test_the_links_lead_somewhere(name):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", PAGES[name].read_text("utf-8"))
    assert [link for link in links if not (PAGES[name].parent / link).exists()] == []


@pytest.mark.parametrize("name", ["README.md", ".ci/run"])
def test_the_same_linux_libraries_are_named_everywhere(name):
    assert set(LINUX_PACKAGES.split()) <= set((ROOT / name).read_text("utf-8").split())
