"""Print a career's story."""

from dicehall.cli.terminal.screen import Screen
from dicehall.hall.campaigns.stories import CareerRecord
from dicehall.text import listed


def draw_story(screen: Screen, career: CareerRecord) -> None:
    story, ending = career.story, career.story.ending
    screen.heading(story.name)
    screen.line(f"{story.kind}: {career.verdict.lower()}. {story.goal}", "dim")
    screen.line("; ".join(f"{fact.label}: {fact.text}" for fact in story.figures))
    _part(screen, "Logbook", [(entry.when, entry.text) for entry in story.logbook])
    decorated = [card for card in story.honoured if card.medals]
    _part(screen, "Medals", [(card.title, listed([one.name for one in card.medals])) for card in decorated])
    board = [
        (f"{name} {'x' * len(kills)}", ", ".join(f"{kill.what} ({kill.when})" for kill in kills))
        for name, kills in story.kill_board
    ]
    _part(screen, "Kill board", board)
    _part(screen, "In memory", [(f"{one.name}, {one.when}", one.text) for one in story.obituaries])
    if ending:
        screen.line()
        screen.heading(ending.title)
        screen.line(ending.text, "bold green" if ending.won else "bold")


def _part(screen: Screen, title: str, paragraphs: list[tuple[str, str]]) -> None:
    if paragraphs:
        screen.line()
        screen.heading(title)
    for place, (heading, text) in enumerate(paragraphs):
        if not place or heading != paragraphs[place - 1][0]:
            screen.line(heading, "bold")
        screen.line(text, indent=2)
