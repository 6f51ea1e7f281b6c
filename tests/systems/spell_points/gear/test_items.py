import pytest

POWER, MAGI, ROD = "staff-of-power", "staff-of-the-magi", "rod-of-absorption"
# By cost: in points, which are twice the old charges, for the Staff of the Magi, and in charges for the Staff of Power.
FUNCTIONS = {
    MAGI: {
        0: "detect-magic enlarge hold-portal light protection-from-evil",
        2: "dispel-magic fireball ice-storm invisibility knock lightning-bolt passwall pyrotechnics wall-of-fire web",
        4: "conjure-elemental plane-travel telekinesis whirlwind",
    },
    POWER: {
        1: "cone-of-cold continual-light darkness fireball levitation lightning-bolt magic-missile "
        "ray-of-enfeeblement smite",
        2: "globe-of-invulnerability paralysation shield",
    },
}


def test_the_staff_of_the_magi_pays_what_the_caster_lacks_or_pays_first(make, has):
    table = make(items=MAGI)
    table.do("Corvin", "set-pool", value=3)
    table.cast("Corvin", level=3)
    assert (has(), has(MAGI)) == (0, 46)
    table.do("Corvin", "set-pool", value=30)
    table.cast("Corvin", level=3, caster_level=9, pay=MAGI)
    assert (has(), has(MAGI)) == (30, 35)


@pytest.mark.parametrize("staff", [MAGI, POWER])
def test_every_function_of_a_staff(make, has, staff):
    table, full = make(items=staff), {MAGI: 50, POWER: 25}[staff]
    costs = {function: cost for cost, names in FUNCTIONS[staff].items() for function in names.split()}
    for function, cost in costs.items():
        table.do("Corvin", "set-pool", pool=staff, value=full)
        table.do("Corvin", "use-staff", function=function)
        assert (has(staff), has()) == (full - cost, 64), function
    rules = table.state.systems["spell-points"].rules
    assert costs.keys() == (rules.magi_functions if staff == MAGI else rules.power_functions).keys()


@pytest.mark.parametrize("staff", [MAGI, POWER])
def test_an_empty_staff_is_refused(make, refused, staff):
    table = make(items=staff)
    table.do("Corvin", "set-pool", pool=staff, value=0)
    refused(rf"The staff is empty.*{staff.replace('-', '_')}", table.do, "Corvin", "use-staff")
    refused("The staff is empty" if staff == MAGI else "no key", table.cast, "Corvin", pay=staff)


@pytest.mark.parametrize("action", ["use-staff", "retributive-strike", "absorb"])
def test_no_item_no_action(make, refused, action):
    refused("carries no", make().do, "Corvin", action, **{"amount": 1} if action == "absorb" else {})


def test_the_staff_absorbs_points_up_to_fifty(make, has, refused):
    table = make(items=MAGI)
    table.do("Corvin", "set-pool", pool=MAGI, value=30)
    table.do("Corvin", "absorb", amount=11)
    assert has(MAGI) == 41
    refused("can take in 9 more points", table.do, "Corvin", "absorb", amount=10)


@pytest.mark.parametrize(("area", "own"), [("normal", 4), ("none", 22 - 14), ("very-high", 5 - 3)])
def test_the_rod_pays_only_the_base_cost(make, has, area, own):
    make(items=ROD, mana_area=area).cast("Corvin", level=3, caster_level=9, pay=ROD)
    assert (has(ROD), has()) == (47, 64 - own)


def test_the_rod_runs_out(make, refused):
    table = make(items=ROD, rod_absorbed=47)
    table.do("Corvin", "set-pool", pool=ROD, value=0)
    table.do("Corvin", "absorb", amount=2)
    refused("holds 2 spell levels, and this needs 3", table.cast, "Corvin", level=3, pay=ROD)
    refused("1 more spell level", table.do, "Corvin", "absorb", amount=2)


@pytest.mark.parametrize(("staff", "holds", "levels"), [(MAGI, 41, 20), (POWER, 11, 11)])
@pytest.mark.parametrize(("roll", "conditions"), [(50, []), (51, ["dead"])])
def test_a_retributive_strike(make, staff, holds, levels, roll, conditions):
    table = make(items=staff)
    table.do("Corvin", "set-pool", pool=staff, value=holds)
    shown = f"{levels * 8} within 10 ft, {levels * 6} within 20 ft, {levels * 4} within 30 ft"
    assert shown in table.preview("Corvin", "retributive-strike").notes[0]
    assert table.do("Corvin", "retributive-strike", dice=[roll]).facts["damage"] == levels * 8
    assert (table.conditions("Corvin"), staff in table.state.context("Corvin").character.pools) == (conditions, False)


@pytest.mark.parametrize("action", ["break-bond", "retributive-strike"])
def test_a_bonded_staff_does_both(make, action):
    table = make(bond=MAGI)
    detail = table.do("Corvin", action, dice=[1] * 6 + [20, 1])
    assert "224 within 10 ft, 174 within 20 ft, 100 within 30 ft" in detail.notes[0]
    assert not table.preview("Corvin", "bond").allowed


def test_an_item_changes_hands_with_what_it_holds(make, has):
    table = make(items=[MAGI, POWER, "ring-of-wizardry"], ring_roll=100)
    make("Ilsa")
    table.do("Corvin", "set-pool", pool=MAGI, value=17)
    for item in (MAGI, POWER, "ring-of-wizardry"):
        table.do("Corvin", "give", item=item, to="Ilsa")
    assert (has(MAGI, "Ilsa"), table.pool("Ilsa", MAGI).maximum) == (17, 50)
    figures = [[table.stats(name)[key] for key in ("memory", "recovery")] for name in ("Corvin", "Ilsa")]
    assert figures == [[25, 4], [43, 5]]
    assert list(table.state.context("Corvin").character.pools) == ["points", "health", "luck"]


def test_gifts_that_are_refused(make, refused):
    table = make(items=ROD, bond=POWER)
    make("Ilsa", items=ROD)
    refused("already carries one", table.do, "Corvin", "give", item=ROD)
    refused("Dissolve the bond first", table.do, "Corvin", "give", item=POWER)


def test_a_staff_stays_while_it_is_the_bond_and_losing_it_ends_the_work_on_it(make, running, refused):
    table = make(bond=POWER)
    table.do("Corvin", "set-pool", pool=POWER, value=0)
    table.do("Corvin", "recharge")
    refused("is the bond item", table.set, "Corvin", items="ring-of-wizardry")
    table.set("Corvin", items=[POWER, "ring-of-wizardry"], ring_roll=70)
    assert (table.stats("Corvin")["memory"], len(running())) == (25 + 10 + 5, 1)
    table.set("Corvin", items=[], bond="none")
    assert (table.stats("Corvin")["bond"], running()) == ("none", [])
