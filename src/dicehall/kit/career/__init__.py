"""A campaign with a goal, a purse and an ending. Start with `Career`."""

from dicehall.kit.career.books import is_career, logged, mourned, progress, with_progress
from dicehall.kit.career.rules import Career, Purchase, mission_id
from dicehall.kit.career.state import Ending, Entry, Kill, Obituary, Offer, Progress, Risk

__all__ = [
    "Career",
    "Ending",
    "Entry",
    "Kill",
    "Obituary",
    "Offer",
    "Progress",
    "Purchase",
    "Risk",
    "is_career",
    "logged",
    "mission_id",
    "mourned",
    "progress",
    "with_progress",
]
