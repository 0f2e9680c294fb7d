"""Evenings of lines that are nearly right: good ones, with odd values, stray options and words moved about."""

import json
import re
from functools import cache

from paravent.base.errors import Code, ParaventError
from paravent.systems import INSTALLED
from paravent.table.commands import settings
from paravent.table.fights.tracking import tracker
from paravent.table.seats import HOST
from paravent.table.session import scratch
from tests.fights.cast import documents, seated, sheets


def lines(text):
    return [line.strip() for line in re.split("\n| · ", text.strip())]


ROLLS = lines("""
    fish8 4 vs 5 · fish8 3 vs 5 variant b · fish8 5 vs 3 hold 2 variant c · 4df+1 vs 5 · 8da
    fish8 attack 4 vs 5 damage 3 counter 2 · face8 3 reserve 1 flaw 1 difficulty 2 · face8 3 vs 2 helpers Noa:1
    d6 4D+1 vs 10 dodge 3D actions 2 · d6 3D vs 3D wild · d6 damage 5D vs 2D armor 1D · 3D+2 vs 12
    ghostbusters 3 vs 10 talent brownie 1 ghost · sagas 12 mod -2 · sagas trait 5 · 2D6*+1 · d% under 40
    4d6k3 · 3d6e6c[>3] · 2d6;$1i:[>7]{"a $1"}{2} · repeat(1d6+1,3) · 2L[1,2[3],4] · 1d6+${hp} · axe+1 · 3hits
    as Iris fencing vs 5 · as Iris agility+fencing vs 4 variant b · as Iris 1d6+${hp} · as Iris sabre
    as Vex blaster vs 15 · as Vex damage pistol vs 2D · as Sentry resist energy · as Vex d6 ${blaster} vs ${dodge}
    as Noa action reserve 1 flaw 1 · as Noa action+"Street brawler" helpers Tom:1 · as Egon wrestle brownie 1 vs 10
    as Basile derringer mod 1 · as Basile damage derringer · as Basile force · fencing vs 4
    as Iris attack Rat-1 with sabre · as Rat attack Iris defence parer · as Vex attack Sentry-1 with pistol vs 15
    as Sentry attack Vex defence dodge · as Egon attack Slime with muscle defence moves · as Vex use dodge vs 3D
    as Basile attack Basile-1 · as Noa attack Noa-1 with action
""")
FIGHTS = lines("""
    fight start Iris against 2 Rat, Old Troll · fight start Vex, Juno against 2 Sentry · fight start Egon against Slime
    fight start Basile against 1 Basile · fight start Noa against 2 Noa
""")
OTHERS = FIGHTS + lines("""
    fight next · fight next dice 3,3,3,3,4,4 · fight show · fight end · fight end keep · fight add 2 Rat against Iris
    fight add 1 Sentry · fight remove Sentry-1 keep · fight remove Iris · fight pass Vex · as Iris pass · as Vex move
    as Vex declare 2 dodge · as Vex dodge · as Juno parry melee · as Iris standing best · as Vex standing react
    choose roll · choose stop id 12 · choose decline · choose dodge always · choose parer · choose none
    undo · undo id 14 · log · log 3 · log all · log export csv · log export public markdown · luck
    set · set variant b · set edition 1989 · set wild · set threshold 2 · set stress table · unset variant
    macro add axe 1d12+3 # axe · macro add ([0-9]+)hits \\1d10c[>=8] True · macro add go as Iris fencing False
    macro list · macro rm 0 · macro export · macro export json · macro import · sheet import · ruleset import
    ruleset use one-shot · ruleset use sagas-example · ruleset remove · ruleset show · ruleset list · ruleset export
    sheet list · sheet show Iris · sheet show Vex · sheet show table · sheet export Sentry · sheet use Iris
    sheet new Tom face8 action 2, reserve 2, specialties Cook, offer 1 · sheet new Jo d6 · sheet new Al fish8
    sheet copy Vex Kay · sheet remove Rat · sheet give Noa Bob · sheet give Iris none · sheet set table stress 3
    sheet set Iris hp -3, parer 5 · sheet set Iris skills agility tir 2, jonglerie 1 · sheet set Iris name "Iris Venn"
    sheet set Iris specialisations fencing rapier 1 · sheet set Iris weapon dagger roll fencing damage 3
    sheet set Iris sabre damage 4 · sheet set Iris agility 9 · sheet set Iris counters arrows 12 · sheet set Rat npc no
    sheet set Vex blaster +1D · sheet set Vex blaster: rifle 6D · sheet set Vex state wounded · sheet set Vex move 10
    sheet set Vex armor physical 2D energy 1D penalty 0D · sheet set Vex dexterity 1D · sheet set Vex strength 4D
    sheet set Juno knife damage 2D · sheet set Vex advanced surgery 1D · sheet set Vex pistol roll dodge
    sheet set Noa specialties +Cook, -Cook · sheet set Noa flaw Late · sheet set Noa action 4, reserve +2
    sheet set Egon talents brains botany · sheet set Egon muscle 5, brownie 2 · sheet set Noa notes Owes money
    sheet set Basile derringer damage 3D6*+${force} · sheet set Basile force 7 · sheet set Basile skills fusil 14
    help · help fish8 · help d6 damage · help hold · help limits
""")
QUESTIONS = lines("""
    compare fish8 4 vs 5 or fish8 5 vs 5 hold 1 · compare 2d6 or 1d12 or 3d4 · compare as Vex blaster or d6 3D vs 10
    study · study aptitudes chain 1 · study poisson · study variant-d · study twists · study even-faces · study degrees
    study open-damage · study 3d-table wild · study dodge-rules code 4D dodge 3D · study bad-dodge · study armor
    duel fish8 4 defence 5 damage 3 hp 6 against 3 defence 4 damage 5 hp 4 tactic hold 1 · duel Iris against Rat
    duel d6 4D dodge 4D damage 4D strength 3D against 4D damage 5D strength 2D armor 1D tactic never-dodge
    duel Vex with pistol against Sentry edition reup · simulate fights 20 · simulate Iris against 2 Rat fights 20 seed 1
    simulate Vex, Juno tactic two-shots against 2 Sentry target focus fights 20
    simulate fish8 4 defence 5 damage 3 hp 12 against 3 defence 4 damage 5 hp 4 count 3 fights 20
    simulate d6 5D dodge 4D damage 4D strength 3D against 3D damage 5D strength 3D count 2 fights 20
""")

SMALL = ["0", "1", "2", "-1", "+1", "-0", "00", "7", "1.5", "1,2", "1e3", "0x10", "٣", "²", "½", "none", ""]
LARGE = ["99", "101", "999", "1000", "9999", "10001", "1000000", "1000000000", "-1000000000", "9" * 19, "9" * 1100]
CODES = [
    "0D",
    "1D",
    "0D+2",
    "-1D",
    "1D-9",
    "1D+999",
    "+2",
    "D",
    "99D",
    "999D",
    "9999D",
    "9" * 30 + "D",
    "1D+" + "9" * 30,
]
SIGNS = [
    *"\"'#,+-=:;()[]{}$@%*/\\.!«»−×—\u0301\u200b\u202e\ufeffßİǆ😀\0",
    *('""', '" "', '"a b"', "--", "${", "${}", "${x}", "{0}", "%s", "../x", "x" * 61, "é" * 600, "dice", "dice 0"),
]


@cache
def options():
    found = [option for system in INSTALLED for roll in system.rolls for option in roll.options.values()]
    return found + [option for alike in settings.known(INSTALLED).values() for option in alike]


@cache
def vocabulary():
    return sorted({word for line in (*ROLLS, *OTHERS, *QUESTIONS) for word in line.split()})


def value(rng, large):
    return rng.choice(rng.choice([SMALL, SMALL, CODES[:8], *([LARGE, LARGE, CODES] if large else ())]))


def option(rng, large):
    one = rng.choice(options())
    given = rng.choice(one.kind.words).en if one.kind.words and rng.random() < 0.8 else value(rng, large)
    return rng.choice(["{} {}", "{} {}", "{}={}", "--{} {}"]).format(rng.choice(one.word.forms), given)


def harmed(rng, line, large):
    words = line.split(" ")
    place, pick = rng.randrange(len(words)), rng.random()
    if pick < 0.4 and (numbers := list(re.finditer(r"[0-9]+D(\+[0-9])?|[0-9]+", line))):
        found = rng.choice(numbers)
        return line[: found.start()] + value(rng, large) + line[found.end() :]
    if pick < 0.55:
        words.append(option(rng, large))
    elif pick < 0.62:
        words.append("dice " + ",".join(rng.choice("11466880") for _die in range(rng.randint(1, 9))))
    elif pick < 0.7:
        del words[place : rng.choice([place + 1, len(words)])]
    elif pick < 0.76:
        words[place:place] = words[place : place + rng.randint(1, 3)] * rng.choice([1, 1, 300 if large else 3])
    elif pick < 0.9:
        words[place : place + rng.randint(0, 1)] = [rng.choice(vocabulary())]
    else:
        words[place] = rng.choice(["{1}", "{0}{1}", "{1}{0}"]).format(words[place], rng.choice(SIGNS))
    return " ".join(words)


def any_line(rng, *, large=False, questions=0.1):
    """With `large`, some take seconds. `questions` is the share of odds, studies, duels and simulations."""
    if rng.random() < questions:
        line = rng.choice(QUESTIONS) if rng.random() < 0.5 else "odds " + rng.choice(ROLLS)
    else:
        line = rng.choice(OTHERS) if rng.random() < 0.6 else rng.choice(["", "", "", "secret "]) + rng.choice(ROLLS)
    for _harm in range(rng.choice([0, 1, 1, 1, 2, 3])):
        line = harmed(rng, line, large)
    return line


def party(rng, room=None):
    """A table with sheets and seats, most often in a fight. The terminal's seat is left out: it writes files."""
    table = seated(sheets(room or scratch(seed=rng.randrange(1000))))
    if rng.random() < 0.7:
        table.room.play(rng.choice(FIGHTS))
    return table.room, [table.gm, table.gm, table.gm, table.ann, table.bob]


def offered(rng, room, seat):
    """A line that a page would offer as a button, if there is one."""
    moves = [*(room.look(seat, tracker) or {}).get("moves", ()), *room.page(0, 0).waiting(seat)]
    return rng.choice(moves)["line"] if moves else None


def answer(room, line, seat=HOST, upload=None, language="en"):
    """The answer as JSON, or None for a refusal, which must have changed nothing. Anything else is raised."""
    before = documents(room), room.about().last
    try:
        return json.dumps(room.play(line, seat, upload, language=language).to_json(), allow_nan=False)
    except ParaventError as error:
        assert error.code not in (Code.INTERNAL, Code.STORAGE), error.message
        assert (documents(room), room.about().last) == before
        return None
