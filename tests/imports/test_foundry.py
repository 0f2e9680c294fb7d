import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paravent.base.errors import ParaventError
from paravent.systems.d6.imports import read
from paravent.systems.d6.sheet import D6Sheet


def item(kind, name, effects=(), **fields):
    return {"_id": f"id{name}", "name": name, "type": kind, "system": fields, "effects": list(effects)}


def effect(key="attributes.agi.mod", value="-3", mode=2, **more):
    return {"name": "Bulk", "changes": [{"key": f"system.{key}", "mode": mode, "value": value}], **more}


def actor(*items, effects=(), kind="character", **attributes):
    six = {key: {"base": 9, "mod": 0, "score": 1} for key in ("agi", "str", "mec", "kno", "per", "tec")}
    fields = {"attributes": six | {"met": {"base": 0}} | attributes, "fatepoints": {"value": "2"}}
    return {"name": "Ona", "type": kind, "system": fields, "items": list(items), "effects": list(effects)}


def one(document):
    ((data, warnings, *_more),) = read(document if isinstance(document, str) else json.dumps(document))
    return D6Sheet.read(data), warnings


def pools(sheet, *traits):
    return [str(sheet.code(trait)) for trait in traits]


def suit(*effects, worn=True):
    return item("armor", "Suit", effects, equipped={"value": worn}, pr="6", er=1)


COPY = {"origin": "Actor.a1.Item.idSuit"}
GUNNER = (
    item("skill", "Blaster", attribute="agi", base="3", mod=1, score=99),
    item("specialization", "Blaster: Carbines", attribute="AGI", skill="Blaster", base=7, mod=None),
    item("skill", "(A) Medicine", attribute="tec", base=4, isAdvancedSkill=True),
)


@pytest.mark.parametrize("prefix", ["system", "data"])
def test_sums_in_either_layout(prefix):
    text = json.dumps(actor(*GUNNER, suit(effect()), per={"base": "10", "mod": "+1"}, met={"base": 3}))
    sheet, warnings = one(text.replace("system", prefix))
    assert pools(sheet, "blaster", "carbines", "medicine", "search", "psychic") == [
        "3D+1",
        "4D+1",
        "1D+1",
        "3D+2",
        "1D",
    ]
    assert (str(sheet.resistance("physical")), str(sheet.resistance("energy"))) == ("5D", "3D+1")
    assert (sheet.data["counters"], sheet.npc, warnings) == ({"force-points": 2}, False, [])


@pytest.mark.parametrize(
    ("on_item", "on_actor", "stored", "dexterity"),
    [
        ([effect()], [], 0, "2D"),
        ([], [effect(**COPY)], 0, "2D"),
        ([effect()], [effect(**COPY)], -3, "2D"),
        ([effect()], [effect(disabled=True, **COPY)], 0, "3D"),
        ([effect(disabled=True)], [], 0, "3D"),
        ([effect()], [effect(value=1)], 0, "2D+1"),
        ([effect(), effect(value=-1)], [effect(**COPY), effect(value=-1, **COPY)], 0, "1D+2"),
        ([], [], 0, "3D"),
        ([], [], 2, "3D+2"),
    ],
)
def test_an_effect_counts_once_and_replaces_the_stored_mod(on_item, on_actor, stored, dexterity):
    sheet, warnings = one(actor(suit(*on_item), effects=on_actor, agi={"base": 9, "mod": stored}))
    assert (pools(sheet, "dodge"), warnings) == ([dexterity], [])


def test_armor_in_the_pack_does_not_protect():
    sheet, warnings = one(actor(suit(effect(disabled=True), worn=False)))
    assert (str(sheet.resistance()), pools(sheet, "dodge"), warnings) == ("3D", ["3D"], [])


@pytest.mark.parametrize(
    ("stats", "pool"),
    [
        ({"specialization": "Blaster: Carbines", "skill": "Blaster"}, "5D+1"),
        ({"specialization": "Pistols", "skill": "blaster"}, "4D+1"),
        ({"specialization": None, "skill": "Harpoons", "attribute": "STR"}, "4D"),
        ({"skill": "Dodge", "attribute": "STR"}, "4D"),
    ],
)
def test_what_a_weapon_rolls(stats, pool):
    sheet, _ = one(actor(*GUNNER, item("weapon", "Gift", stats=stats, damage={"score": 12}), str={"base": 12}))
    assert pools(sheet, "gift") == [pool]


@pytest.mark.parametrize(
    ("subtype", "flag", "damage"),
    [("Melee", "str", "4D+1"), ("OD6S.MELEE", "str", "4D+1"), ("Ranged", "str", "1D+1"), ("Thrown", "muscle", "4D+1")],
)
def test_strength_damage(subtype, flag, damage):
    weapon = item("weapon", "Hook", subtype=subtype, stats={"attribute": "agi"}, damage={"score": "4", flag: True})
    sheet, _ = one(actor(weapon))
    assert str(sheet.damage(sheet.weapon("hook"))) == damage


def test_several_actors():
    actors = [actor(kind="npc"), actor(kind="creature"), actor(kind="starship") | {"name": "Tern"}]
    for text in (json.dumps(actors), json.dumps({"actors": actors}), "\n".join(map(json.dumps, actors))):
        first, second, ship = read(text)
        assert first.data["npc"] is second.data["npc"] is True
        assert (ship.data["name"], ship.refusal) == ("Tern", "This actor is not a character.")


@pytest.mark.parametrize(
    ("document", "said"),
    [
        (actor(item("skill", "Dodge", attribute="agi", base="lots")), "base is “lots”"),
        (actor(item("skill", "Juggling", attribute="zzz", base=3)), "no known attribute"),
        (actor(item("skill", "Dexterity", attribute="agi", base=3)), "cannot be a skill's name"),
        (actor(effects=[effect(mode=5)]), "does not add"),
        (actor(effects=[effect("dodge.mod")]), "dodge.mod is not applied"),
        (actor(item("weapon", "Net", stats={"attribute": "agi"})), "no damage"),
        (actor(item("skil", "Dodge", attribute="agi", base=3)), "unknown type"),
        (actor(tec=9), "attributes.tec has no “base”"),
        (f"```json\n{json.dumps(actor(None))}\n```", "cannot be read"),
        (actor(None), "cannot be read"),
    ],
)
def test_what_is_unclear_is_said(document, said):
    sheet, (warning,) = one(document)
    assert said in warning
    assert pools(sheet, "dodge") == ["3D"]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('{"name": "Ona",\n"system": {', "Line 2"),
        ('{"name": "Ona", "system": {"attributes": {"str": {"value": 3}}}}', "no character"),
        ("[]", "no character"),
        ("[" * 60 + "]" * 60, "nest"),
    ],
)
def test_refusals(text, said):
    with pytest.raises(ParaventError, match=said):
        read(text)


def slots(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from slots(value[key])


ODD = [None, "", "x", True, -40, 1e99, 1.5, [], [1], {}, "\ud800", "a" * 300, "Blaster", "Dexterity", "met", "skill"]


@given(st.lists(st.tuples(st.integers(0, 999), st.sampled_from(ODD)), max_size=6))
def test_any_damage_gives_a_sound_sheet_or_a_refusal(damages):
    weapon = item("weapon", "Gift", stats={"specialization": "Blaster: Carbines"}, damage={"score": 12})
    document = json.loads(json.dumps(actor(*GUNNER, weapon, suit(effect()), effects=[effect(**COPY)])))
    places = list(slots(document))
    for place, value in damages:
        holder, key = places[place % len(places)]
        holder[key] = value
    try:
        (found,) = read(json.dumps(document))
    except ParaventError:
        return
    assert found.refusal or D6Sheet.read(found.data).name


def test_an_actor_with_no_name_is_refused_alone():
    nameless, named = read(json.dumps([actor() | {"name": None}, actor()]))
    assert ("name" in nameless.refusal, named.refusal) == (True, "")


def test_an_explosive_does_the_damage_of_its_nearest_ring():
    rings = {"1": {"range": 2, "damage": "5"}, "2": {"range": 4, "damage": 3}}
    sheet, _ = one(actor(item("weapon", "Mine", subtype="Explosive", damage={"score": 0}, blast_radius=rings)))
    assert str(sheet.damage(sheet.weapon("mine"))) == "5D"
