"""A system that no page has heard of gets all of the window and the command line from its line in the registry."""

import json

import pytest

from spellforge_ui.cli import main
from tests.ui.evenings.newcomer import add_character, design, printed_text

pytestmark = pytest.mark.usefixtures("candles")


def test_it_gets_a_form_sliders_a_gauge_a_chart_a_button_and_a_card(player, tmp_path):
    add_character(player, "Wick", "Candles", typed={"Level": 3})
    forge = design(player, "Beacon", brightness=4, reach=3)
    assert [callout.text for callout in player.chart_of(forge).picture.callouts][-1] == "Full at 14:00"
    player.click("Save")
    player.click("Light for 12")
    table = player.page("Table")
    with player.answering(player.rolling([5])):
        player.click("Gather wax")
    player.click("+1 h")
    assert player.pool("Wick", "wax") == 30 - 12 + 5 + 2
    assert "25" in table.standing.gauges[0].accessibleName()
    assert "30 paces" in printed_text(player, tmp_path / "cards.pdf")


def test_it_gets_commands_and_house_rules(tmp_path, capsys):
    script = tmp_path / "night.txt"
    script.write_text(
        """new
        character add Wick candles level=3
        spell add Beacon candles brightness=4 reach=3
        cast Wick Beacon
        do Wick gather --dice 5
        rules set candles.recovery_per_hour=7
        forecast Wick"""
    )
    assert main(["--json", "-c", str(tmp_path / "toy.spellforge"), "batch", str(script)]) == 0
    replies = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert (replies[3]["cost"], replies[-1]["seconds"]) == (12, 3600)
