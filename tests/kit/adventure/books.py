"""Small adventures that both games play, and ways to play them by label."""

import re

GAMES = {"risus": "Fennick Dace", "scoundrels": "Hask Uneru"}

HEADS = {
    "risus": """
game = "risus"
characters = [{ name = "Ann", sheet = "Smuggler (3)" }]
npcs = [{ name = "Guard", cliches = "Sentry (2)" }, { name = "Ogre", cliches = "Brute (12)" }]
""",
    "scoundrels": """
game = "scoundrels"
options.allow = true
characters = [{ name = "Ann", sheet = "Clichés: Smuggler (3)" }]
npcs = [{ name = "Guard", level = 1, vitality = 2 }, { name = "Ogre", level = 9 }]
""",
}

VAULT = '''
title = "Vault"
story = "It is night."
fallen = "cell"
things = [{ name = "Crowbar", text = "Bent.", dice = 2 }]

[[passages]]
id = "gate"
title = "The gate"
text = """
[if not seen gate] First time.
[if seen gate] Back again.
"""
remember = "watched"
detours = [{ if = "2 alarm", to = "caught" }]

[[passages.choices]]
label = "Search the shed"
once = true
gain = ["crowbar", "3 coins"]
to = "gate"

[[passages.choices]]
label = "Force the door"
helps = "crowbar"
success.to = "vault"
failure = { text = "{Who} bounces off.", remember = "1 alarm", harm = 1, to = "gate" }

[[passages.choices]]
label = "Fight the guard"
kind = "combat"
against = "Guard"
success.to = "pit"
failure = { text = "Thrown out.", to = "gate" }

[[passages.choices]]
label = "Pay"
if = "2 coins"
lose = "2 coins"
to = "vault"

[[passages.choices]]
label = "Go home"
to = "home"

[[passages]]
id = "pit"
harm = 20
choices = [{ label = "Climb", to = "vault" }]

[[passages]]
id = "cell"
choices = [{ label = "Dig", to = "home" }]

[[passages]]
id = "vault"
title = "Rich"
ending = "good"

[[passages]]
id = "home"
title = "Bed"
ending = "mixed"

[[passages]]
id = "caught"
title = "Caught"
ending = "bad"
'''


def text_of(game, body):
    return HEADS[game] + body


def chain(length):
    """So many passages in a row, each with a page of prose."""
    passage = '[[passages]]\nid = "p{}"\ntext = "{}"\nchoices = [{{ label = "On", to = "p{}" }}]\n'
    passages = (passage.format(n, f"Word {n}. " * 100, n + 1) for n in range(length))
    return "".join(passages) + f'[[passages]]\nid = "p{length}"\ntitle = "End"\nending = "good"\n'


def walk_of(play):
    return play.match.rules.stage.walk_in(play.state)


def _choices(play):
    return [
        option for option in play.prompt(play.match.seats[0].id).options if option.id.startswith("choose:")
    ]


def labels(play):
    return [re.sub(r" \(.*%\)$", "", option.label) for option in _choices(play)]


def pick(play, label, **values):
    (option,) = (option for option in _choices(play) if option.label.startswith(label))
    play.answer(play.match.seats[0].id, option.id, values)
