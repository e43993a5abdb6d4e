"""Changing who is in a set-up."""

from dicehall.engine.play.setup import Entrant, Setup, Side
from dicehall.hall.setup.fielding import with_first_unit
from dicehall.hall.setup.forces import label, retitled, roll_call, with_added, with_replaced, without
from dicehall.hall.setup.sides import bare_setup, make_setup

ATLAS, ORION, PANTHER = Entrant("Atlas", "elite"), Entrant("Orion"), Entrant("Panther")
FIGHT = Setup("risus-mechs", (Side((ATLAS, ORION), "Red"), Side((PANTHER,))), title="Dawn", story="At dawn.")
SCENE = Setup("risus", cast=(Entrant("Ann"), Entrant("Bo")), title="The inn", story="It rains.")


def test_a_change_to_one_side_leaves_its_name_and_the_other_side():
    assert with_added(FIGHT, 1, [ORION]).sides == (FIGHT.sides[0], Side((PANTHER, ORION)))
    assert without(FIGHT, 0, {0}).sides == (Side((ORION,), "Red"), FIGHT.sides[1])
    assert with_replaced(FIGHT, 0, 1, PANTHER).sides == (Side((ATLAS, PANTHER), "Red"), FIGHT.sides[1])


def test_of_two_alike_only_the_one_at_that_place_goes():
    assert without(with_added(FIGHT, 0, [ATLAS]), 0, {2}) == FIGHT


def test_a_scenes_cast_is_its_one_force():
    changed = without(with_added(SCENE, 0, [Entrant("Cy")]), 0, {0})
    assert (changed.sides, changed.cast) == ((), (Entrant("Bo"), Entrant("Cy")))


def test_a_title_does_not_list_the_cliches_of_a_typed_sheet():
    typed = make_setup("risus", ["Viking (4), Poet (3)", "Baron: Fencer (4), Werewolf (1)"])
    assert retitled(typed).title == "Viking against Baron"


def test_a_fight_is_retitled_for_its_units_and_a_scene_is_not():
    crowd = retitled(without(with_added(FIGHT, 0, [PANTHER]), 1, {0}))
    assert (crowd.title, crowd.story) == ("Atlas, Orion and others against nobody", "")
    assert retitled(SCENE) == SCENE


def test_a_unit_is_called_by_its_own_name_or_else_its_sheets_first_line():
    assert label(Entrant("Atlas", name="Old Tom")) == "Old Tom"
    assert label(Entrant(sheet="\nOdile\nSmuggler (4), Cook (3)")) == "Odile"
    assert label(Entrant("x" * 100)) == "x" * 59 + "…"
    assert roll_call([ATLAS, ORION]) == "Atlas:elite, Orion"


def test_a_first_unit_takes_a_whole_sides_place_but_only_one_in_a_cast(hall):
    fight = with_first_unit(FIGHT, "Dragon", hall.shelf("risus-mechs"))
    assert (fight.sides[0].units, fight.title) == ((Entrant("Dragon"),), "Dragon against Panther")
    assert with_first_unit(SCENE, "Cy", hall.shelf("risus")).cast == (Entrant("Cy"), Entrant("Bo"))


def test_a_side_may_be_typed_or_given_unit_by_unit():
    assert make_setup("risus-mechs", [FIGHT.sides[0], "Panther"]).sides == FIGHT.sides
    assert bare_setup("risus-mechs", ["Orion"] * 3, {}, {}).sides == (Side((ORION,)),) * 3
