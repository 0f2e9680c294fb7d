"""The fighters of these tests, and short ways to play lines."""

from types import SimpleNamespace

import pytest

from paravent.base.errors import ParaventError
from paravent.table.context import Upload

SHEETS = """
name = "Iris"
system = "fish8"
attributes = { agility = 3 }
skills.agility = { fencing = 2 }
defences = { parer = 5, esquive = 3 }
weapons.sabre = { roll = "fencing", damage = 5 }
weapons."left hook" = { roll = "agility", damage = 1 }
counters = { hp = 12 }
---
name = "Old Troll"
system = "fish8"
npc = true
attributes = { might = 4 }
defences = { encaisser = 6, bloquer = 4 }
weapons.trunk = { roll = "might", damage = 7 }
counters = { hp = 731 }
---
name = "Rat"
system = "fish8"
npc = true
attributes = { teeth = 2 }
defences = { esquive = 2 }
weapons.teeth = { roll = "teeth", damage = 1 }
counters = { hp = 3 }
---
name = "Vex"
system = "d6"
attributes = { dexterity = "3D", strength = "3D", perception = "2D" }
skills.dexterity = { blaster = "5D", dodge = "4D", "melee parry" = "4D+2" }
weapons.pistol = { roll = "blaster", damage = "4D" }
---
name = "Juno"
system = "d6"
attributes = { dexterity = "3D", strength = "2D", perception = "4D" }
weapons.knife = { roll = "melee combat", damage = "1D", strength = true }
---
name = "Sentry"
system = "d6"
npc = true
attributes = { dexterity = "3D", strength = "2D", perception = "5D" }
skills.dexterity = { blaster = "4D" }
armor = { physical = "2D", energy = "1D", penalty = "1D" }
weapons.carbine = { roll = "blaster", damage = "5D" }
weapons.baton = { roll = "melee combat", damage = "1D", strength = true }
---
name = "Egon"
system = "ghostbusters"
attributes = { brains = 4, muscle = 2, moves = 3, cool = 3 }
talents = { muscle = "wrestle" }
---
name = "Slime"
system = "ghostbusters"
npc = true
attributes = { brains = 1, muscle = 3, moves = 1, cool = 1 }
---
name = "Basile"
system = "sagas"
skills = { derringer = 12 }
weapons.derringer = { roll = "derringer", damage = "2D6*" }
---
name = "Noa"
system = "face8"
specialties = ["Street brawler"]
attributes = { action = 3 }
counters = { reserve = 2 }
"""


def sheets(room):
    for text in SHEETS.split("---"):
        room.play("sheet import", upload=Upload("sheet.toml", text.encode()))
    return room


def seated(room):
    """Ann plays Iris and Vex, and Bob plays Juno."""
    gm, ann, bob = room.add_seat("Gwen", gm=True), room.add_seat("Ann"), room.add_seat("Bob")
    play(room, "sheet give Iris Ann", "sheet give Vex Ann", "sheet give Juno Bob")
    return SimpleNamespace(room=room, gm=gm, ann=ann, bob=bob)


def play(room, *lines):
    """The answer to the last line."""
    return [room.play(line) for line in lines][-1]


COUNTS = ("weighed", "refused")


def documents(room):
    """But for the counts of bytes and of refusals, which nothing takes back."""
    with room.store.transaction(write=False) as session:
        return {kind: dict(held) for kind, held in session.documents.items() if held and kind not in COUNTS}


def refusal(room, line, *seat):
    """The code and message of a refusal, which must have changed nothing."""
    before = documents(room), room.about().last
    with pytest.raises(ParaventError) as caught:
        room.play(line, *seat)
    assert (documents(room), room.about().last) == before
    return f"{caught.value.code}: {caught.value.message}"


def faces(*groups):
    """`faces((3, 6), (2, 1))` types three 6s and two 1s."""
    return "dice " + ",".join(str(face) for count, face in groups for _die in range(count))
