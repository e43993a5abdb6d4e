"""A scoundrels scene with real dice, driven as its players and referee would."""

from dicehall.engine.play.seats import PERSON, REFEREE
from dicehall.engine.play.setup import Entrant, Setup
from dicehall.engine.play.shelf import EMPTY_SHELF, Shelf
from dicehall.games.scoundrels.game import GAME
from dicehall.kit.testing import REAL_DICE, Play

ANA = """Name: Ana
Clichés: Smuggler (3), Pilot (2), Cook (1), The Force (3)
Job: Smuggler
Reason: Debts.
Gadget: blaster (2)
"""
BO = """Name: Bo
Clichés: Soldier (4), Poet (3), Farmer (3)
Job: Soldier
Reason: Deserted.
"""
COG = """Name: Cog
Race: Droid
Clichés: Mechanic (4), Slicer (4)
Reason: Overdue for a wipe.
Gadget: torch (4)
"""
OUTLAW = """Name: Vex
Clichés: Brooding (6), Sneering (4), The Dark Side (1)
Gadgets: sabre (6), cape (2)
"""


class Sheets(Shelf):
    def __init__(self, **sheets):
        self.sheets = sheets

    def sheet(self, name):
        return self.sheets.get(name)

    def sheet_names(self):
        return tuple(self.sheets)


def scene_of(*sheets, **setup):
    cast = tuple(Entrant(sheet=sheet) for sheet in sheets or (ANA, BO, COG))
    return GAME.first_state(Setup(GAME.id, cast=cast, **setup), EMPTY_SHELF)


class Sitting(Play):
    def __init__(self, state=None, referee=REAL_DICE, everyone=REAL_DICE, **seating):
        super().__init__(GAME, state or scene_of(), everyone, referee, **seating)

    @property
    def party(self):
        return self.state.party

    def __getitem__(self, who):
        return self.party.character(who)

    def act(self, seat, option, /, *faces, **values):
        """Send a form, type the dice it asks for, and give back its lines, each with its working."""
        before = len(self.events())
        self.answer(seat, option, values)
        for thrown in faces:
            self.dice(thrown)
        assert all(prompt.kind != "dice" for prompt in self.prompts()), "the roll has more dice to come"
        return "\n".join(f"{event} {event.working}".strip() for event in self.events()[before:])

    def roll(self, who, cliche, /, *faces, **values):
        return self.act(who, f"roll:{cliche}", *faces, **values)

    def rule(self, option, /, *faces, **values):
        return self.act(REFEREE, option, *faces, **values)

    def npc(self, name, level, **values):
        self.rule("add-npc", name=name, level=level, **values)
        return self.party.npcs[-1].id

    def grant(self, who, points, pot="general"):
        self.tool(f"points:{who}", pot=pot, points=points, reason="for the test")

    def options(self, seat):
        return [option.id for option in self.prompt(seat).options]

    def ledger(self, who):
        return [(e.session, e.pot, e.points) for e in (*self.party.books, *self.party.ledger) if e.who == who]


def by_table(state=None, **seating):
    """A sitting in which the table rolls the dice."""
    return Sitting(state, **{"referee": PERSON, "everyone": PERSON, **seating})
