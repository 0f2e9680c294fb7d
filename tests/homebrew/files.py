from paravent.table.session import Upload, scratch

RAID = """
name = "Raid"
[attributes]
nerve = 2
guile = -1
[counters]
grit = 1
[rolls.raid]
options.score = { from = 0, to = 6 }
options.vs = { from = 1, to = 6, default = 1 }
options.dare = { from = 0, to = 1, default = 0, after = true, spend = "grit", help = "Throw the 1s and 2s again." }
options.ally = { from = 0, to = 1, default = 0, after = true }
pools.own = { count = "score + ally", sides = 6, again = { faces = [1, 2], when = "dare" } }
pools.kit = { count = 1, sides = 8 }
values.hits = "count(own + kit, 5, 8)"
total = "hits"
outcomes = [
  { name = "in", when = "hits >= vs", success = true, label = { en = "IN", fr = "DEDANS" } },
  { name = "out", success = false },
]
[rolls.loot]
options.size = { from = 1, to = 5, default = 2 }
pools.bag = { count = "size", sides = 4, open = true }
total = "highest(bag)"
"""


def adopt(table, text):
    return table.play("ruleset import", upload=Upload("game.toml", text.encode()))


def playing(text, seed=1):
    table = scratch(seed)
    adopt(table, text)
    return table


def game(total="sum(hand)", more="", pool='count = "n", sides = 6', option="from = 0, to = 5"):
    """Its option is on line 3, its pool on line 4, its total on line 5, and `more` starts on line 6."""
    return f'name = "T"\n[rolls.test]\noptions.n = {{ {option} }}\npools.hand = {{ {pool} }}\ntotal = "{total}"\n{more}'
