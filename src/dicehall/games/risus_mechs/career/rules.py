"""The mercenary company as the kit plays it."""

from dataclasses import replace
from zlib import crc32

from dicehall.engine.display.views import Card, View
from dicehall.engine.forms.fields import Field
from dicehall.engine.play.rules import Launch, Outcome
from dicehall.engine.play.table import Table
from dicehall.games.risus_mechs.campaign import debrief
from dicehall.games.risus_mechs.campaign.rules import CompanyCampaign
from dicehall.games.risus_mechs.campaign.state import Company, Member, Returned
from dicehall.games.risus_mechs.career import (
    choices,
    contracts,
    endings,
    forecast,
    hangar,
    logbook,
    market,
    months,
    tables,
    view,
)
from dicehall.games.risus_mechs.career.state import Books, Contract, Record, Terms
from dicehall.games.risus_mechs.mech import Rank
from dicehall.games.risus_mechs.state import Battle
from dicehall.kit.career import Career


class Mercenaries(Career[Company, Battle], CompanyCampaign):
    kind = "Mercenary company"
    names = ("Harrow Company", "Tin Lantern Lance", "Long Odds Company", "Rustwater Lance")
    pitch = "Three 'Mechs, three pilots and a dead captain's debt. Take contracts, and pay it off in time."
    rule_of_thumb = choices.RULE_OF_THUMB

    deal = staticmethod(contracts.deal)
    send = staticmethod(contracts.send)
    reckon = staticmethod(months.reckon)
    purchases = staticmethod(market.purchases)
    usual_purchases = staticmethod(choices.usual)
    sensible = staticmethod(choices.sensible)
    ending = staticmethod(endings.ending)
    standing = staticmethod(view.standing)
    money = staticmethod(tables.money)
    risk = staticmethod(forecast.risk)

    def enlist(self, state: Company) -> Company:
        """The company's name decides who has stayed on, the most seasoned of them in the best 'Mech."""
        people, lot = list(tables.PEOPLE.values()), crc32(state.name.encode())
        books = Books(purse=tables.PRICES.purse, debt=tables.NOTE.debt)
        for founder, standing in zip(tables.FOUNDERS, (Rank.VETERAN, Rank.ROOKIE, Rank.GREEN), strict=True):
            peers = [person for person in people if person.rank is standing]
            lot, place = divmod(lot, len(peers))
            person, bay = peers[place], state.new_bay(hangar.named(state.rules, founder.mech))
            member = Member(
                person.id, person.name, Rank(founder.rank), adventures=founder.adventures, bay=bay.id
            )
            state, books = state.with_bay(bay).with_members(member), books.with_record(Record(person.id, 0))
        return replace(state, career=books)

    def goal(self, state: Company) -> str:
        return view.GOAL

    def turn(self, table: Table, state: Company) -> Company:
        state = super().turn(table, state)
        return logbook.opened(table, state) if state.career and not state.career.logbook else state

    def is_fought(self, offer: Contract) -> bool:
        return bool(offer.enemies)

    def can_take(self, state: Company, offer: Contract) -> bool:
        return bool(state.ready) or not offer.enemies

    def mission_form(self, state: Company, offer: Contract) -> tuple[Field, ...]:
        return contracts.form(state, offer) if offer.enemies else ()

    def report(self, state: Company, sent: Launch[Battle], ended: Battle, outcome: Outcome) -> Returned:
        returned = debrief.report(state, sent, ended, outcome)
        if not state.career:
            return returned
        return replace(returned, postings=state.postings, keeps_wrecks=state.career.terms is Terms.SALVAGE)

    def honoured(self, state: Company) -> tuple[Card, ...]:
        return tuple(view.honoured_card(state, member) for member in state.everyone())

    def view(self, sight: Company, seat: str) -> View:
        plain = super().view(sight, seat)
        if not sight.career:
            return plain
        people = {card.id: card for card in (view.person_card(sight, member) for member in sight.serving)}
        groups = (
            replace(g, cards=tuple(people.get(card.id, card) for card in g.cards)) for g in plain.groups
        )
        return replace(plain, groups=tuple(groups), grids=(*plain.grids, *view.employers(sight)))
