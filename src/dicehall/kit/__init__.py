"""All that a game is written with. What is named here keeps working; docs/authors/kit.md describes it."""

from dicehall.engine.dice.pools import Actor, Counting, Pool, Reading, Roll
from dicehall.engine.display.cues import Cue, CueKind, Effect
from dicehall.engine.display.events import Line, Telling, Tone, say
from dicehall.engine.display.views import (
    Backdrop,
    Card,
    Fact,
    Grid,
    Group,
    Item,
    Look,
    Meter,
    Note,
    Reach,
    RecordSheet,
    Tag,
    Token,
    Track,
    View,
)
from dicehall.engine.forms.dials import REASON, Dial
from dicehall.engine.forms.fields import Choice, Field, Values, flag, line, many, number, paragraph, pick
from dicehall.engine.forms.prompts import Answer, Concern, Option, Prompt, Question, menu, yes_no
from dicehall.engine.odds.chain import Chain, Stages
from dicehall.engine.odds.exact import outcomes
from dicehall.engine.odds.reports import Advice, Chance, Histogram, OddsQuestion, Report
from dicehall.engine.play.bots import Bot
from dicehall.engine.play.history import History
from dicehall.engine.play.rules import Action, Launch, Outcome, Result
from dicehall.engine.play.seats import BOT, EVERYONE, PERSON, PLAYERS, REFEREE, REFEREE_ONLY, SPECTATOR, Seat
from dicehall.engine.play.setup import Entrant, Setup, Side, side_names, side_seat, unique_name
from dicehall.engine.play.shelf import Shelf
from dicehall.engine.play.table import Table, chance
from dicehall.errors import BadInput
from dicehall.kit.actions import form
from dicehall.kit.adventure import (
    Adventure,
    Approach,
    Beat,
    Dialect,
    Trial,
    beat_after,
    read_adventure,
    read_out,
    word_list,
)
from dicehall.kit.advice import AdvisedBot
from dicehall.kit.bans import Ban
from dicehall.kit.builder import Budget, Builder, name_field, pasting, setting, step
from dicehall.kit.campaign import (
    Campaign,
    CampaignWords,
    Former,
    Played,
    Roster,
    departed_grid,
    history_grid,
    launch,
    one_member,
    recruiting,
    score,
    who_goes,
)
from dicehall.kit.game import Game, Listing, NpcForm
from dicehall.kit.levels import Newcomer, near_misses
from dicehall.kit.numbers import Number, Numbers
from dicehall.kit.referee import UnitTools, announce, followed_by, log_ruling, side_field
from dicehall.kit.resources import facts
from dicehall.kit.sides import enlist, last_standing
from dicehall.names import find

__all__ = [
    "BOT",
    "EVERYONE",
    "PERSON",
    "PLAYERS",
    "REASON",
    "REFEREE",
    "REFEREE_ONLY",
    "SPECTATOR",
    "Action",
    "Actor",
    "Adventure",
    "Advice",
    "AdvisedBot",
    "Answer",
    "Approach",
    "Backdrop",
    "BadInput",
    "Ban",
    "Beat",
    "Bot",
    "Budget",
    "Builder",
    "Campaign",
    "CampaignWords",
    "Card",
    "Chain",
    "Chance",
    "Choice",
    "Concern",
    "Counting",
    "Cue",
    "CueKind",
    "Dial",
    "Dialect",
    "Effect",
    "Entrant",
    "Fact",
    "Field",
    "Former",
    "Game",
    "Grid",
    "Group",
    "Histogram",
    "History",
    "Item",
    "Launch",
    "Line",
    "Listing",
    "Look",
    "Meter",
    "Newcomer",
    "Note",
    "NpcForm",
    "Number",
    "Numbers",
    "OddsQuestion",
    "Option",
    "Outcome",
    "Played",
    "Pool",
    "Prompt",
    "Question",
    "Reach",
    "Reading",
    "RecordSheet",
    "Report",
    "Result",
    "Roll",
    "Roster",
    "Seat",
    "Setup",
    "Shelf",
    "Side",
    "Stages",
    "Table",
    "Tag",
    "Telling",
    "Token",
    "Tone",
    "Track",
    "Trial",
    "UnitTools",
    "Values",
    "View",
    "announce",
    "beat_after",
    "chance",
    "departed_grid",
    "enlist",
    "facts",
    "find",
    "flag",
    "followed_by",
    "form",
    "history_grid",
    "last_standing",
    "launch",
    "line",
    "log_ruling",
    "many",
    "menu",
    "name_field",
    "near_misses",
    "number",
    "one_member",
    "outcomes",
    "paragraph",
    "pasting",
    "pick",
    "read_adventure",
    "read_out",
    "recruiting",
    "say",
    "score",
    "setting",
    "side_field",
    "side_names",
    "side_seat",
    "step",
    "unique_name",
    "who_goes",
    "word_list",
    "yes_no",
]
