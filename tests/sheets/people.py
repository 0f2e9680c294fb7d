"""One character of each game, and what the tests of sheets share."""

from paravent.table.context import Upload
from paravent.table.seats import HOST

INES = """name = "Inès"
system = "fish8"
[attributes]
"agilité" = 3
carrure = 1
[skills."agilité"]
lames = 3
"tir à l'arc" = 1
[specialisations.lames]
sabre = 2
[defences]
parer = 6
encaisser = 2
[weapons.coutelas]
roll = "sabre"
damage = 4
[counters]
hp = 9
"""
ORLA = """name = "Orla"
system = "face8"
specialties = ["Pickpocket", "Old soldier"]
flaw = "Sings when nervous"
[attributes]
action = 3
savoir = 2
[counters]
reserve = 3
"""
VEX = """name = "Vex Tarn"
system = "d6"
move = 10
notes = "Owes money.\\nTo everyone."
[attributes]
dexterity = "3D+1"
strength = "2D+2"
perception = "3D"
[skills.dexterity]
blaster = "5D"
[specialisations.blaster]
carbine = "6D"
[specialisations.search]
tracking = "4D"
[advanced]
"(A) Surgery" = "1D+1"
[armor]
physical = "2D"
energy = "1D"
penalty = "2"
[weapons."old carbine"]
roll = "carbine"
damage = "5D"
[weapons.club]
roll = "melee"
damage = "1D+1"
strength = true
"""
RUTH = """name = "Ruth"
system = "ghostbusters"
[attributes]
brains = 4
moves = 2
[talents]
brains = "botany"
[counters]
brownie = 3
"""
ANSELME = """name = "Anselme"
system = "sagas"
[attributes]
force = 7
"combat à distance" = 6
[skills]
fusil = 12
[weapons.fusil]
roll = "fusil"
damage = "2D6*+${force}"
"""
CAST = (INES, ORLA, VEX, RUTH, ANSELME)


def upload(text, name="sheet.toml"):
    return Upload(name, text.encode() if isinstance(text, str) else text)


def bring(table, text, seat=HOST, command="sheet"):
    return table.play(f"{command} import", seat, upload=upload(text))


def data(table, name):
    return table.play(f"sheet show {name}").sheet["data"]


def counters(table, name):
    return table.play(f"sheet show {name}").counters
