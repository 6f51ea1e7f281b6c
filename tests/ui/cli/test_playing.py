"""Each command, with the keys of its reply."""

import pytest

from spellforge.systems.registry import BUILT_IN

HOUR = 3600


def sorcery(game):
    return game("status Ilsa")["pools"]["sorcery"]["current"]


def test_systems_need_no_campaign(shell):
    assert [system["id"] for system in shell("systems")["systems"]] == [kind.id for kind in BUILT_IN]
    assert "reason" in shell.text("systems FIFTH-AGE")


@pytest.mark.parametrize("system", [kind.id for kind in BUILT_IN])
def test_every_system_lists_its_keys_and_has_set_pool(shell, system):
    reply = shell(f"systems {system}")
    assert reply["character"]
    assert reply["spell"]
    assert "set-pool" in [action["action"] for action in reply["actions"]]


def test_the_sample_is_sound_and_has_history(shell):
    shell("new --sample")
    assert len({character["system"] for character in shell("status")["characters"]}) >= 4
    assert shell("check")["entries"] > 10


def test_status(game):
    ilsa = game("status ILSA")
    assert (ilsa["clock"], ilsa["pools"]) == (8 * HOUR, {"sorcery": {"current": 64, "maximum": 64}})
    assert {"stats", "conditions"} <= set(ilsa)
    assert game("status")["characters"][0]["pools"] == ilsa["pools"]
    assert "[####################]  64  of 64" in game.text("status")


def test_characters(game):
    game("character set ilsa reason=9")
    game("character clone Ilsa Twin")
    assert game("status Twin")["pools"]["sorcery"] == {"current": 81, "maximum": 81}
    assert "already a character" in game.error("character add twin one-power")
    game("character archive Twin")
    assert [character["name"] for character in game("status")["characters"]] == ["Ilsa"]
    assert [character["archived"] for character in game("character list")["characters"]] == [False, True]
    game("character restore Twin")
    assert len(game("status")["characters"]) == 2


def test_spells(game):
    game("spell set spark range=3 tags=fire,small favourite=yes")
    (spell,) = game("spell list")["spells"]
    assert (spell["name"], spell["system"], spell["description"]) == ("Spark", "fifth-age", "A *small* flame")
    assert (spell["values"]["range"], spell["tags"], spell["favourite"]) == (3, ["fire", "small"], True)
    assert "costs 7" in game.text("spell show Spark")
    game("spell delete Spark")
    assert game("spell list") == {"spells": []}


def test_among_namesakes_the_characters_own_wins(game):
    other = game("spell add Spark fifth-age school=pyromancy range=2")["id"]
    assert other in game.error("cast Ilsa Spark")
    game(f"spell set {other} owners=Ilsa")
    assert game("cast Ilsa Spark")["cost"] == 6


def test_a_quote_changes_nothing_and_exits_0_even_when_refused(game):
    game("do Ilsa set-pool pool=sorcery value=3")
    before = game.path.read_bytes()
    quote = game("quote Ilsa Spark area=2")
    assert (quote["cost"], quote["allowed"], len(quote["reasons"])) == (6, False, 1)
    assert {"difficulty", "needs", "odds"} <= set(quote)
    assert sum(step["amount"] for step in quote["steps"]) == 6
    assert game.path.read_bytes() == before


def test_a_cast_with_keys_over_the_saved_spell(game):
    cast = game("cast Ilsa Spark range=4")
    assert (cast["entry"], cast["cost"], cast["outcome"]) == ("2", 8, "success")
    assert sorcery(game) == 56
    assert game("spell show Spark")["values"]["range"] == 1


def test_a_refusal_and_the_gms_override(game):
    game("do Ilsa set-pool pool=sorcery value=3")
    assert "5" in game.error("cast Ilsa Spark")
    game("cast Ilsa Spark --force")
    assert sorcery(game) == 0


def test_dice_are_typed_first_and_checked(game):
    game("character add Nyn one-power")
    assert "cannot show 999" in game.error("do Nyn level-up --dice 999")
    assert "Too many dice" in game.error("cast Ilsa Spark --dice 3")
    assert "not the face of a die" in game.error("do Nyn level-up --dice three")
    assert game("do Nyn level-up --dice 2")["rolls"][0]["faces"][0] == 2


def test_a_preview_changes_nothing(game):
    before = game.path.read_bytes()
    assert {"allowed", "needs", "odds", "tests"} <= set(game("do Ilsa set-pool pool=sorcery value=3 --preview"))
    assert game("cast Ilsa Spark --preview")["cost"] == 5
    assert game.path.read_bytes() == before


@pytest.mark.parametrize(
    ("duration", "seconds"), [("90s", 90), ("20m", 1200), ("1h30m", 5400), ("3d", 72 * HOUR), ("8 hours", 8 * HOUR)]
)
def test_wait(game, duration, seconds):
    assert game(f"wait {duration}")["clock"] == 8 * HOUR + seconds


def test_fractions_are_decimal_and_the_forecast_counts_them(game):
    game("cast Ilsa Spark")
    game("wait 30m")
    assert sorcery(game) == 59.5  # a point an hour
    assert game("forecast Ilsa")["seconds"] == 4.5 * HOUR
    assert game("forecast Ilsa --pool sorcery --to 60")["seconds"] == HOUR / 2
    assert game("forecast Ilsa --to 65")["seconds"] is None


def test_the_log_and_its_filters(game):
    game("cast Ilsa Spark")
    game("begin")
    game("note The bridge is out")
    assert [entry["kind"] for entry in game("log")["entries"]] == ["character", "cast", "session", "note"]
    for options, entries in {"Ilsa": "1 2", "--last 1": "4", "--session 2": "3 4", "--search BRIDGE": "4"}.items():
        assert [entry["entry"] for entry in game(f"log {options}")["entries"]] == entries.split()
    assert "Session 2" in game.text("log")


def test_void_amend_and_insert(game):
    entry = game("cast Ilsa Spark")["entry"]
    game("wait 2h")
    assert game(f"amend {entry} range=5 --preview")["pools"]["Ilsa"]["sorcery"] == 57
    assert sorcery(game) == 61
    game(f"amend {entry} range=5")
    inserted = game("insert 09:00 cast Ilsa Spark")["entry"]
    assert sorcery(game) == 52
    game(f"void {entry}")
    assert sorcery(game) == 60
    game(f"void {inserted}")
    assert sorcery(game) == 64
    assert "no entry" in game.error(f"void {entry}")


def test_house_rules(game):
    game("rules set fifth-age.invocation.1=45")
    rule = game("rules show")["rules"]["fifth-age.invocation"]
    assert (rule["value"][0], rule["origin"]) == (45, "house rule")
    game("rules reset fifth-age.invocation")
    assert game("rules show fifth-age")["house_rules"] == {}


@pytest.mark.parametrize(
    "line",
    [
        "character add Bo one-power",
        "character set Ilsa reason=8",
        "spell add Flare fifth-age",
        "spell set Spark range=1",
        "cast Ilsa Spark",
        "do Ilsa set-pool pool=sorcery value=64",
        "wait 3d",
        "begin",
        "note Hello",
        "insert 08:00 note Earlier",
        "rules set fifth-age.invocation.1=30",
        "rename Other",
    ],
)
def test_every_writing_command_is_one_undo_step(game, line):
    def everything():
        return [game(question) for question in ("status", "log", "spell list")]

    before = everything()
    game(line)
    after = everything()
    game("undo")
    assert everything() == before
    game("redo")
    assert everything() == after
    assert "nothing to redo" in game.error("redo")


def test_a_time_to_wait_for_is_never_shown_too_early(game):
    game("wait 40s")
    game("do Ilsa set-pool value=4")  # so the fifth point comes at 09:00:40
    game("wait 30s")
    assert game.text("forecast Ilsa --to 5").endswith("at Day 1 09:01.\n")
    game("wait 30s")
    assert game.text("forecast Ilsa --to 5").endswith("at Day 1 09:01.\n")
    assert game("quote Ilsa Spark")["reasons"] == ["Needs 5, has 4. Affordable at 09:01."]


def test_a_roll_under_a_number_reads_as_words(game):
    game("character add Corvin spell-points wisdom=12 constitution=12")
    assert "Needs 23 or less\n" in game.text("do Corvin stay-conscious --preview")


def test_an_amendment_drops_the_keys_that_no_longer_apply(game):
    game("character add Corvin spell-points level=9")
    entry = game("cast Corvin level=5 special=raise-dead --force")["entry"]
    assert game(f"amend {entry} special=none")["pools"]["Corvin"]["points"] == 64 - 13


@pytest.mark.parametrize("saved", [False, True])
@pytest.mark.parametrize(("first", "then"), [(1, 3), (3, 1)])
def test_an_amended_cast_costs_what_it_would_have_if_it_had_been_typed_so(game, first, then, saved):
    game("character add Corvin spell-points level=9")
    game("spell add Bolt spell-points")
    cost = game(f"quote Corvin level={then}")["cost"]
    entry = game(f"cast Corvin {'Bolt' * saved} level={first}")["entry"]
    assert game(f"amend {entry} level={then}")["pools"]["Corvin"]["points"] == 64 - cost


def test_an_amendment_keeps_what_was_chosen(game):
    game("character add Corvin spell-points level=9")
    cost = game("quote Corvin level=2 caster_level=9")["cost"]
    entry = game("cast Corvin level=1 caster_level=9")["entry"]
    assert game(f"amend {entry} level=2")["pools"]["Corvin"]["points"] == 64 - cost


def test_an_amendment_mends_a_name(game):
    assert game("amend 1 name=Ilse")["pools"] == {"Ilse": {"sorcery": 64}}


def test_a_kind_of_entry_matches_in_any_letter_case(game):
    assert len(game("log --kind CHARACTER")["entries"]) == 1


def test_a_search_for_bytes_that_are_not_text(game):
    assert "not text" in game.error("log --search \udcff")


@pytest.mark.parametrize("group", ["character", "spell", "rules", "campaign"])
def test_a_group_with_no_command_is_one_sentence_of_wrong_usage(game, group):
    message = game.error(group, status=2)
    assert message.startswith("Give a command: ")
    assert "\n" not in message


def test_a_secret_note_stays_secret_when_its_words_are_amended(game):
    game("note Traitor --secret")
    game(f"amend {game('log')['entries'][-1]['entry']} note Turncoat")
    assert "Turncoat" not in game.text("summary")
    assert "Turncoat" in game.text("summary --gm")
