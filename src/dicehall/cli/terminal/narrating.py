"""Print the log: narration and, on request, each die's face."""

from collections.abc import Iterable

from rich.text import Text

from dicehall.cli.terminal.drawing import TONES
from dicehall.cli.terminal.posts import draw_post
from dicehall.cli.terminal.screen import Screen
from dicehall.engine.dice.pools import Counting
from dicehall.engine.display.events import Event, News, Rolled, Tone
from dicehall.engine.display.told import Check, Told
from dicehall.hall.posts.logged import PostFinder, is_inline_roll
from dicehall.hall.records.turn_log import log_sections


class Narrator:
    """Heads each turn once, however often it is called in it.

    With `working`, each line has its dice and arithmetic under it. If `brief`, it has not even their totals.
    Real dice are otherwise always shown, so that a slip in typing them is seen.
    """

    def __init__(self, screen: Screen, scene: bool, brief: bool = False, working: bool = False) -> None:
        self.screen = screen
        self.brief = brief
        self.working = working
        self.lessons: dict[int, str] = {}  # by the number of the line that each follows
        self._scene = scene
        self._heading = ""
        self._under_a_line = False

    def tell(self, events: Iterable[Event], find_post: PostFinder) -> None:
        for section in log_sections(events):
            if section.folded and not self.working:
                self.screen.line(f"{section.title}: {section.folded}", "dim")
                continue
            heading = "" if self._scene else section.title
            heading = f"{heading} (undone)".strip() if section.undone else heading
            if heading != self._heading and any(event.step for event in section.events):
                if heading or self._scene:
                    self.screen.heading(heading)
                self._heading, self._under_a_line = heading, False
            if not self._scene and (headline := section.headline):
                self.screen.line(headline, "bold")
            for told in section.told:
                if told.line and (logged := find_post(told.line)):
                    draw_post(self.screen, logged, self._scene, TONES[told.line.tone])
                else:
                    self._tell(told)

    def _tell(self, told: Told) -> None:
        screen, line = self.screen, told.line
        if line:
            if line.tone is Tone.STORY and self._under_a_line:
                screen.line()
            self._under_a_line = True
            text = screen.text(str(line), "dim" if line.undone else _style(line))
            totals = "" if self.brief or self.working else told.totals
            screen.show(Text.assemble(text, screen.text(f" [{totals}]", "dim")) if totals else text)
        for check in told.checks:
            in_the_open = check.roll.typed or not line
            if self.working or (in_the_open and not self.brief) or is_inline_roll(check.event):
                self._roll(check)
        for sum_ in told.working if self.working else ():
            screen.line(sum_, "dim", 2)
        if line and (lesson := self.lessons.get(line.number)):
            screen.line(lesson, "cyan", 2)

    def _roll(self, check: Check) -> None:
        screen, roll = self.screen, check.roll
        heading, against = screen.text(f"{roll.heading} ", "dim"), screen.text(check.against, "dim")
        screen.show(Text.assemble(heading, dice(screen, roll), against), 2)


def _style(event: Event) -> str:
    if event.news is News.NEUTRAL:
        return TONES[event.tone]
    return ("bold " if event.tone is Tone.GRAVE else "") + ("green" if event.news is News.GOOD else "red")


def dice(screen: Screen, roll: Rolled) -> Text:
    """`[3 5 6] = 14`. The telltale die is in angle brackets too, for when there is no colour."""
    pool = roll.pool
    faces = [Text(str(face), "bold" if pool.worth(face) else "dim") for face in roll.faces]
    if pool.telltale and faces:
        faces[0] = Text(f"<{roll.faces[0]}>", "bold red")
    size = 2 if pool.counting is Counting.DOUBLES else len(faces) or 1
    groups = [
        Text.assemble("[", Text(" ").join(faces[n : n + size]), "] ") for n in range(0, len(faces), size)
    ]
    notes = [f"{roll.telltale_name} {pool.telltale}"] * roll.telltale + ["real dice"] * roll.typed
    return Text.assemble(
        *groups, f"= {roll.result}", screen.text(f" ({', '.join(notes)})" if notes else "", "yellow")
    )
