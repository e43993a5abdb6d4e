"""How long a server lets a question about odds run."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import Concatenate, ParamSpec, TypeVar

from dicehall.errors import BadInput
from dicehall.hall.odds.answers import Odds
from dicehall.web.request.visitor import Visitor
from dicehall.web.workers.crew import Overran
from dicehall.web.workers.messages import Job
from dicehall.web.workers.simulations import TOO_MUCH, Simulation

T = TypeVar("T")
P = ParamSpec("P")

SECONDS = 5.0
GIVE_UP_SECONDS = 3 * SECONDS
GRACE_SECONDS = 15.0
"""For a job to notice that it should give up. After that its worker is killed."""


def on_the_clock(visitor: Visitor) -> AbstractContextManager[None]:
    """For work that counts against a guest's allowance of simulation."""
    allowances = visitor.site.guests.allowances
    return nullcontext() if visitor.is_owner else allowances.simulating(visitor.hall.realm, visitor.address)


def simulate(
    visitor: Visitor, question: Callable[Concatenate[Odds, P], T], /, *arguments: P.args, **named: P.kwargs
) -> T:
    """Ask this of the visitor's odds, in one of the few places for slow work, and stop it if it overruns."""
    return slowly(visitor, Simulation(question, arguments, named, SECONDS, GIVE_UP_SECONDS))


def slowly(visitor: Visitor, job: Job[T]) -> T:
    site = visitor.site
    with site.simulations.held():
        site.workers.wait_until_warm()
        try:
            with on_the_clock(visitor):
                return site.workers.slow(visitor.hall, job, GIVE_UP_SECONDS + GRACE_SECONDS)
        except Overran:
            raise BadInput(TOO_MUCH) from None
