import pytest

from dicehall.errors import BadInput, NotAllowed, NotFound, Stale
from dicehall.hall.adventures.forms import editor_forms
from dicehall.hall.adventures.survey import slips
from dicehall.hall.library.adventures import MAX_BYTES, adventure_games
from dicehall.hall.setup.adventures import check_adventure
from dicehall.hall.setup.sides import make_setup
from dicehall.hall.storage.sizes import Sizes
from dicehall.kit.adventure.files import keys_of, read_gamebook
from dicehall.kit.adventure.gamebook import Choice, Detour, Gamebook, Passage, ReadyCharacter, Thing

WELL = """# A comment to keep.
game = "risus"
title = "The Well"
cast = ["Fennick Dace"]

[[passages]]
id = "top"
text = "A rope hangs down."
choices = [{ label = "Climb down", to = "bottom" }]

[[passages]]
id = "bottom"
title = "Water"
text = "A frog wears the crown."
ending = "good"
"""


def edited(shelf, kept, **changes):
    return shelf.save(kept.id, {**kept.tables, **changes}, kept.revision, "next")


def test_a_file_comes_back_word_for_word(hall):
    hall.adventures.add(WELL)
    assert hall.adventures.find("the well").text == WELL


def test_an_edited_one_goes_to_a_file_without_the_editors_keys(hall):
    kept = hall.adventures.add(WELL)
    passages = [{**one, "~key": one["id"]} for one in kept.tables["passages"]]
    kept = edited(hall.adventures, kept, passages=passages, **{"~bin": [{"label": "gone"}]})
    assert read_gamebook(kept.text) == read_gamebook(WELL)


def test_a_save_over_a_newer_one_is_refused(hall):
    kept = hall.adventures.add(WELL)
    edited(hall.adventures, kept, story="First")
    with pytest.raises(Stale):
        edited(hall.adventures, kept, story="Second")
    assert hall.adventures.get(kept.id).gist == "First"


def test_a_namesake_replaces_only_if_asked_and_the_old_one_can_come_back(hall):
    old, other = hall.adventures.add(WELL), WELL.replace("frog", "toad")
    assert hall.adventures.add(WELL).id == old.id
    with pytest.raises(BadInput, match="saved already"):
        hall.adventures.add(other)
    hall.adventures.add(other, replacing=True)
    assert hall.undelete(old.id).name == "The Well 2"
    assert [one.text for one in hall.adventures.saved()] == [other, WELL]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ('game = "dogfight"', "has no adventures"),
        ('title = "X"', "names its game"),
        ('game = "risus"\nrules.x = 2020-01-01', "date"),
        (f'game = "risus"\nstory = "{"x" * MAX_BYTES}"', "at most 700,000 bytes"),
    ],
    ids=["battle", "gameless", "dated", "huge"],
)
def test_what_is_no_adventure_is_refused(hall, text, why):
    with pytest.raises(BadInput, match=why):
        hall.adventures.add(text)


def test_each_realm_has_its_own_shelf_and_pays_for_it(hall):
    kept = hall.within("web:a").adventures.add(WELL)
    for other in (hall, hall.within("web:b")):
        with pytest.raises(NotFound):
            other.adventures.get(kept.id)
        assert other.shelf("risus").adventure(f"@{kept.id}") is None
    assert Sizes(hall.database).by_realm(["web:"], 0)["web:a"].bytes > len(WELL)


def test_every_built_in_one_copies_without_a_mistake_and_cannot_be_deleted(hall):
    ready = hall.adventures.all()
    assert {one.game for one in ready} == {"risus", "scoundrels"}
    for one in ready:
        assert check_adventure(hall, hall.adventures.copy(one).book).mistakes == ()
        with pytest.raises(BadInput, match="comes with its game"):
            hall.adventures.remove(one)


def test_a_game_keeps_its_own_copy(hall):
    kept = hall.adventures.add(WELL)
    game = hall.start(make_setup("risus", scenario=hall.adventures.scenario("risus", "the well")))
    hall.adventures.remove(kept)
    referee = hall.chair(game.id, "referee")
    referee.binder.steer("jump", {"passage": "bottom"})
    assert "Water" in referee.snapshot().view.status


def test_a_referee_runs_their_own_at_anothers_table_and_may_leave_it(hall):
    own = hall.within("web:a").adventures
    kept, game = own.add(WELL), hall.start(make_setup("risus", scenario="empty-stage"))
    with pytest.raises(NotAllowed):
        hall.chair(game.id).binder.run(own, kept.id)
    binder = hall.chair(game.id, "referee").binder
    binder.run(own, kept.id)
    binder.steer("leave-script", {})
    assert "resume-script" in [tool.id for tool in binder.script_tools()]
    assert hall.adventures.saved() == []
    assert hall.memos.all("adventure-loans") == {}


@pytest.mark.parametrize("game", adventure_games())
def test_the_editor_has_a_field_for_every_key(hall, game):
    drawn = {key.name for group in editor_forms(hall, game).groups.values() for key in group}
    keys = {
        key for kind in (Gamebook, Passage, Choice, Detour, Thing, ReadyCharacter) for key in keys_of(kind)
    }
    tables = {"passages", "choices", "detours", "npcs", "things", "characters", "rules", "options"}
    assert keys - drawn == {"game", "success", "failure", *tables}


def test_a_mistake_speaks_no_toml(hall):
    found = slips(hall, hall.adventures.begin("risus").id)
    assert [(one.passage, one.problem, one.suggestion) for one in found.mistakes] == [
        ("start", "It is a dead end.", "Add a choice, or make it an ending.")
    ]
