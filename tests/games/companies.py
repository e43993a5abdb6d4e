"""A battle as big as a board must show."""

from dicehall.engine.play.seats import PERSON
from dicehall.hall.setup.sides import make_setup


def companies(hall, distance=4):
    """Six Catapults and six Jenners a side, with command posts. People play both."""
    force = ", ".join(["Catapult", "Jenner"] * 6)
    setup = make_setup(
        "tnt-mecha", (force, force), options={"command-posts": True, "post-distance": distance}
    )
    return hall.start(setup, {"*": PERSON}, seed=1).id
