"""Saved adventures: the owner's, or one guest's."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import Field

from dicehall.text import MAX_TEXT_FILE
from dicehall.web.api.access import Calling
from dicehall.web.api.shapes import Asked, Shown
from dicehall.web.security.keeping import keep_text

router = APIRouter(prefix="/adventures")

_EXAMPLE = 'game = "risus"\ntitle = "The Last Ferry"\n[[passages]]\nid = "quay"'


class Adventure(Shown):
    """Play a saved one by giving its `id` or `name` as a set-up's `scenario`."""

    id: str
    game: str
    name: str
    gist: str
    passages: int
    built_in: bool


class WholeAdventure(Adventure):
    text: str


class NewAdventure(Asked):
    text: Annotated[str, Field(max_length=MAX_TEXT_FILE, examples=[_EXAMPLE])]
    replace: bool = False
    """Whether another of the same title may be replaced."""


@router.get("", response_model=list[Adventure])
def list_adventures(caller: Calling, game: Annotated[str, Query(max_length=60)] = "") -> object:
    """The caller's own, and those that come with the games."""
    return caller.hall.adventures.all(game or None)


@router.post("", status_code=201, response_model=Adventure)
def save_adventure(asked: NewAdventure, caller: Calling) -> object:
    """It is kept even if it has mistakes."""
    adventures = caller.own_hall().adventures
    return keep_text(caller, asked.text, lambda: adventures.add(asked.text, asked.replace))


@router.get("/{adventure_id}", response_model=WholeAdventure)
def read_adventure(adventure_id: str, caller: Calling) -> object:
    """With its TOML."""
    return caller.hall.adventures.get(adventure_id)


@router.delete("/{adventure_id}", status_code=204)
def remove_adventure(adventure_id: str, caller: Calling) -> None:
    """Games keep their own copies."""
    adventures = caller.own_hall().adventures
    adventures.remove(adventures.get(adventure_id))
