from tests.hall.campaigns.careers import GAME, cut_short


def test_auto_counts_games_in_all_and_gives_the_same_ending_again(dicehall):
    dicehall("campaign", "new", GAME, "Ironsides", "--career", "--seed", 3, "--json")
    auto = ("campaign", "auto", "Ironsides", "--bot", "plain", "--json", "--games")
    assert dicehall(*auto, 1).json == {"games": 1, "ending": None}
    assert dicehall(*auto, 1).json == {"games": 2, "ending": None}
    end = dicehall(*auto, 100).json
    assert set(end["ending"]) == {"won", "text"} and dicehall(*auto, 5).json == end
    story, (listed,) = (
        dicehall("campaign", "story", "--json").json,
        dicehall("campaign", "roll", "--json").json,
    )
    assert len(story["fights"]) == listed["fights"] == end["games"]
    assert story["ending"]["won"] is end["ending"]["won"]
    told = dicehall("campaign", "story").words
    assert all(entry["text"] in told for entry in (*story["logbook"], *story["obituaries"], story["ending"]))


def test_a_plain_campaign_has_no_ending_and_no_story(dicehall):
    dicehall("campaign", "new", GAME, "Plain", "--seed", 1, "--json")
    assert dicehall("campaign", "auto", "--bot", "plain", "--json").json == {"games": 1, "ending": None}
    refused = dicehall("campaign", "story")
    assert refused.status == 2 and "not a career" in refused.err
    assert "No careers yet" in dicehall("campaign", "roll").out


def test_the_welcome_begins_a_career(hall, dicehall):
    ran = dicehall("play", typed=f"{GAME}\nA career\nIronsides\nlogbook\nquit\n")
    assert "A career (ours)" in ran.words and "Logbook" in ran.out
    assert hall.chair(hall.find("Ironsides", None).id).career()


def test_a_finished_careers_table_tells_its_ending(hall, dicehall):
    career = cut_short(hall)
    words = dicehall("campaign", "play").words
    assert "Cut short" in words and f"campaign story {career}" in words
