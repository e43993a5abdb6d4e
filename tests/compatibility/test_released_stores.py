"""What a release left in its database and exports is all there, value for value, and plays on to the end."""

import sqlite3
import time
from contextlib import closing
from dataclasses import replace

import pytest

from dicehall.api import (
    BOT,
    NOBODY,
    REFEREE,
    Hall,
    PlayerKind,
    all_games,
    make_setup,
    read_export,
    read_scenario,
    verify,
)
from dicehall.hall.backups.restoring import restore
from dicehall.hall.campaigns.autoplay import autoplay
from dicehall.hall.sharing import career_links, links
from dicehall.hall.storage.backup_files import opened as opened_backup
from tests.compatibility import contents
from tests.hall.playing import answer_anything

PLAIN = replace(BOT, bot="plain")


@pytest.fixture(params=[game.id for game in all_games()])
def game(request, release):
    if f"{request.param} finished" not in release.named:
        pytest.skip("the game is newer than this release")
    return request.param


@pytest.fixture(params=["database", "export"])
def opened(request, release, hall):
    """Opens one of the release's matches, by name, in `hall`."""
    if request.param == "database":
        request.getfixturevalue("old")
        return release.named.get
    return lambda name: name in release.exports and hall.restore(export_of(release, name)).id


def export_of(release, name):
    return read_export(release.exports[name].encode(), name)


def test_every_match_in_the_database_is_whole(release, old):
    assert {summary.id for summary in old.matches(None)} == set(release.matches)
    for match, then in release.matches.items():
        assert contents.lost_from_match(then, contents.match_in(old, match)) == [], then["summary"]["title"]


def test_a_backup_restores_whole_with_its_links(release, hall, monkeypatch):
    backup = release.folder / "backup.zip"
    if not backup.exists():
        pytest.skip("this release made no backups")
    with monkeypatch.context() as patch, opened_backup(backup) as file:
        patch.setattr(time, "time", lambda: file.about.time)  # so that no deadline is put off
        restore(hall, backup)
    for match, then in release.matches.items():
        assert contents.lost_from_match(then, contents.match_in(hall, match)) == [], then["summary"]["title"]
    assert [[token, *hall.links.open(token)] for token, _, _ in release.links] == release.links


def test_every_export_is_whole(release, game):
    for name in (name for name in release.exports if name.startswith(f"{game} ")):
        for record in export_of(release, name).records:
            assert (
                contents.lost_from_match(release.matches[record.summary.id], contents.whole(record)) == []
            ), name


def test_an_import_that_is_exported_again_is_whole(release, hall, game):
    for name in (f"{game} mid-turn", f"{game} campaign between games"):
        written = hall.chair(hall.restore(export_of(release, name)).id, REFEREE).backup().to_json()
        for record in read_export(written.encode(), name).records:
            then, now = release.matches[record.summary.id], contents.whole(record)
            own = ("stamp", "due", "clocks")  # each store keeps its own
            clocks = {key: value for key, value in then["summary"].items() if key in own}
            assert contents.lost_from_match(then, {**now, "summary": now["summary"] | clocks}) == [], name


def test_a_game_goes_on_from_mid_turn_to_its_end(release, hall, opened, game):
    referee = hall.chair(opened(f"{game} mid-turn"), REFEREE)
    then = release.matches[referee.match_id]
    assert referee.snapshot().summary.awaited == tuple(then["summary"]["awaited"])
    for place in referee.snapshot().places:
        if place.player.kind is PlayerKind.PERSON and not hall.summary(referee.match_id).outcome:
            referee.sit(NOBODY if place.id == REFEREE else PLAIN, place.id)
    assert hall.summary(referee.match_id).outcome
    backup, turn = referee.backup(), then["head"]["open"]
    (finished,) = (step for step in backup.match.steps if step.number == turn["step"])
    assert list(contents.lost(turn["answers"], contents.plain(finished.played.answers))) == []
    assert list(contents.lost(turn["rolls"], contents.plain(finished.played.rolls))) == []
    told = (event for event in backup.match.events if event.step == turn["step"])
    assert [event.roll.identity for event in told if event.roll] == list(finished.played.rolls)
    assert (verify(backup).false, verify(backup).unrevealed) == ((), 0)


def test_undo_goes_back_to_a_stored_state(release, hall, opened, game):
    referee = hall.chair(opened(f"{game} mid-turn"), REFEREE)
    steps = release.matches[referee.match_id]["steps"]
    referee.undo()
    referee.undo()
    now = contents.match_in(hall, referee.match_id)
    place = max(place for place, step in enumerate(now["steps"][: len(steps)]) if not step["undone"])
    assert place < len(steps) - 1
    assert (
        list(contents.lost(steps[place]["position"], now["steps"][place]["position"], f"{game} game")) == []
    )
    assert now["head"]["position"] == now["steps"][place]["position"]
    answer_anything(hall, referee.match_id)


def test_a_finished_game_replays_and_its_dice_are_true(release, hall, opened, game):
    chair = hall.chair(opened(f"{game} finished"))
    assert len(chair.replay()) == len(release.matches[chair.match_id]["steps"])
    assert (verify(chair.copy()).false, verify(chair.copy()).unrevealed) == ((), 0)


def test_a_campaign_goes_on_from_wherever_it_stood(release, hall, opened, game):
    for when in ("between games", "mid-game", "mid-debrief"):
        if campaign := opened(f"{game} campaign {when}"):
            playing, games = hall.summary(campaign).playing, len(hall.campaign_games(campaign))
            assert (bool(playing), hall.in_debrief(campaign)) == (when == "mid-game", when == "mid-debrief")
            (played,) = autoplay(hall, campaign, 1, "plain")
            assert played.outcome
            assert played.id == playing or not playing
            assert len(hall.campaign_games(campaign)) == games + (not playing)
            assert not [
                event for event in hall.chair(campaign, REFEREE).log() if "no longer fits" in event.text
            ]


def test_a_career_goes_on_and_keeps_its_logbook(release, hall, opened, game):
    for when in ("between games", "mid-game"):
        if career := opened(f"{game} career {when}"):
            before = hall.chair(career).career().story.logbook
            (played,) = autoplay(hall, career, 1, "plain")
            after = hall.chair(career).career().story.logbook
            assert played.outcome and len(after) > len(before) and after[: len(before)] == before


def test_an_adventure_and_a_practice_game_go_on_to_their_ends(release, hall, opened, game):
    for kind in ("adventure", "practice"):
        if match := opened(f"{game} {kind}"):
            for _ in range(300):
                if not hall.summary(match).outcome:
                    answer_anything(hall, match)
            assert hall.summary(match).outcome


def test_adventures_are_on_the_shelf_and_shared_links_open(release, old):
    if not hasattr(release, "shared"):
        pytest.skip("this release had neither")
    assert {kept.id: kept.text for kept in old.adventures.saved()} == release.adventures != {}
    assert links.shared_game(old, release.shared["game"]).id == release.named["dogfight finished"]
    assert career_links.shared_career(old, release.shared["career"]).fights


def test_a_builder_left_part_way_makes_what_the_finished_one_made(release, hall, opened, game):
    finished, begun = opened(f"{game} builder finished"), opened(f"{game} builder part-way")
    assert not hall.built_sheet(begun)
    for _ in range(100):
        if not hall.summary(begun).outcome:
            answer_anything(hall, begun)
    assert hall.built_sheet(begun).text == hall.built_sheet(finished).text


def test_characters_and_designs_are_whole_and_can_be_fielded(release, old):
    for realm, then in release.shelves.items():
        now = contents.shelves(old, realm)
        assert list(contents.lost(then, now)) == []
        assert [list(shelf) for shelf in now.values()] == [list(shelf) for shelf in then.values()]
    for saved in old.characters.all():
        assert saved.name in old.unit_names(saved.game, saved.name)
    assert old.start(make_setup("risus-mechs", ["Héron", "Warhound"]), {"*": PLAIN}, seed=1).outcome


def test_what_was_deleted_comes_back_whole(release, old, monkeypatch):
    if not hasattr(release, "deleted"):
        pytest.skip("this release kept nothing that was deleted")
    then = release.deleted
    match, hall = then["match"]["summary"]["id"], old.within(then["realm"])
    ((deleted_at,),) = old.database.rows("SELECT max(at) FROM deleted")
    monkeypatch.setattr(time, "time", lambda: deleted_at + 60)
    for deletion in hall.deleted.all():
        hall.undelete(deletion.id)
    now = contents.match_in(hall, match)
    now["summary"]["stamp"] = then["match"]["summary"]["stamp"]  # coming back is a change
    assert contents.lost_from_match(then["match"], now) == []
    assert list(contents.lost(then["shelves"], contents.shelves(old, then["realm"]))) == []


def test_every_link_opens_its_seat(release, old):
    chairs = {token: old.chair_for(token) for token, _, _ in release.links}
    assert [[token, chair.match_id, chair.seat] for token, chair in chairs.items()] == release.links != []


def test_a_stored_deadline_still_falls_due(release, old):
    match = release.named["dogfight mid-turn"]
    then = release.matches[match]["summary"]
    old.enforce_deadlines(then["due"] - 1)
    assert old.summary(match).stamp == then["stamp"]
    old.enforce_deadlines(then["due"] + 1)
    assert old.summary(match).stamp > then["stamp"]


def test_scenario_files_read_as_they_did(release):
    for name, then in release.scenarios.items():
        assert list(contents.lost(then["setup"], contents.plain(read_scenario(then["text"])))) == [], name


def test_a_migrated_database_has_the_tables_of_a_new_one(old, tmp_path):
    """It would not, had a released migration been edited."""

    def schema(hall):
        hall.matches()
        hall.database.close()
        with closing(sqlite3.connect(hall.database.path)) as db:
            return {
                name: (sql or "").split() for name, sql in db.execute("SELECT name, sql FROM sqlite_schema")
            }

    assert schema(old) == schema(Hall(tmp_path / "new"))
