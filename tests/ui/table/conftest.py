import pytest
from msgspec.structs import replace


@pytest.fixture
def party(player, table):
    for name in ("Corvin", "Hale", "Brand"):
        table.add(name, "spell-points", level=9, luck=0, activity="walking")
    table.add("Shaman", "spell-points", level=9, role="foe")
    for name, owners in {"Shield": ["Corvin", "Shaman"], "Hex": ["Shaman"]}.items():
        spell = table.spell(name, "spell-points", level=1, duration="2 rounds")
        table.campaign.save_spells([replace(spell, owners=tuple(table.state.context(key).id for key in owners))])
    player.catch_up()
    return player
