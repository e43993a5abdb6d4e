"""A board of twelve a side, in one message."""

from dicehall.discord.ui.cards import in_brief
from dicehall.discord.ui.messages import MAX_EMBED, pages_of
from tests.games.companies import companies


def test_every_unit_post_and_rack_fits_with_room_for_a_heading(hall):
    view = hall.chair(companies(hall)).snapshot().view
    (page,) = pages_of(in_brief(view), MAX_EMBED * 2 // 3)
    text = "\n".join(section.text for section in page)
    assert all(f"**{card.title}** · Constitution" in text for group in view.groups for card in group.cards)
    assert (text.count("2 × LRM 15"), text.count("SRM 4"), text.count("🚩")) == (12, 12, 2)
