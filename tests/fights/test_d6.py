import pytest

from tests.fights.cast import faces, play, refusal


def begin(table, *settings, sides="Vex against Sentry"):
    play(table, *(f"set {setting}" for setting in settings), f"fight start {sides}")
    return table


def shoot_vex(table, damage, resistance):
    """The sentry hits Vex, who does nothing. `damage` is of five dice and `resistance` of three."""

    def adding_to(total, count):
        return [(1, (total + place) // count) for place in range(count)]

    table.play(f"as Sentry attack Vex {faces((3, 6))}")
    return table.play(f"fight next {faces(*adding_to(damage, 5), *adding_to(resistance, 3))}").fighters["Vex"]


def test_the_articles_dodge_between_two_actions(table):
    begin(table).play("as Vex declare 2")
    first = table.play(f"as Vex attack Sentry {faces((4, 1))}")
    dodge, second = play(table, "fight next", "as Vex dodge"), table.play("as Vex attack Sentry")
    assert [first.pool, dodge.pool, second.pool] == ["4D", "2D", "3D"]
    assert "blaster 5D - 2D (2 actions + 1 reaction) = 3D" in second.text


def test_the_articles_dodge_before_and_after_one_action(table):
    assert (begin(table).play("as Vex dodge").pool, table.play("as Vex attack Sentry vs 99").pool) == ("3D", "4D")
    table.play("fight next")
    assert (table.play("as Vex attack Sentry").pool, table.play("as Vex dodge").pool) == ("5D", "3D")


@pytest.mark.parametrize(("actions", "pool"), [(1, "5D"), (2, "4D"), (3, "3D")])
def test_the_articles_several_actions(table, actions, pool):
    assert play(begin(table), f"as Vex declare {actions}", "as Vex attack Sentry").pool == pool


@pytest.mark.parametrize(
    ("rule", "difficulty"), [("add", 21), ("replace", 11), ("half", 15), ("table1", 15), ("table2", 13)]
)
def test_each_dodge_rule_against_every_shot(table, rule, difficulty):
    begin(table, f"dodge-rule {rule}", sides="Vex against 2 Sentry").play("as Vex dodge dice 3,4,4")
    assert [table.play(f"as Sentry-{n} attack Vex").difficulty for n in (1, 2)] == [difficulty] * 2


@pytest.mark.parametrize(
    ("settings", "declared", "first", "second"),
    [
        (["edition 1987"], False, 16, 10),
        (["edition 1989"], True, 6, 6),
        (["edition 1996"], True, 6, 6),
        (["edition reup"], False, 6, 6),
        (["edition 1987", "reaction declared", "reaction-lasts round"], True, 16, 16),
        (["edition 1996", "reaction free", "reaction-lasts segment"], False, 6, 10),
    ],
)
def test_editions_are_presets_over_independent_settings(table, settings, declared, first, second):
    begin(table, *settings).play("as Sentry declare 2")
    if declared:
        assert "must be declared" in refusal(table, "as Vex dodge")
        table.play("as Vex declare 1 dodge")
    shots = [play(table, "as Vex dodge dice 2,2,2", "as Sentry attack Vex dice 1,1")]
    shots.append(play(table, "fight next", "as Sentry attack Vex dice 1,1"))
    assert [shot.difficulty for shot in shots] == [first, second]
    assert play(table, "fight next", "as Sentry attack Vex").difficulty == 10


def test_a_declared_reaction_counts_at_once_and_is_rolled_first(table):
    begin(table, "edition 1989").play("as Vex declare 1 dodge")
    assert table.play("as Vex attack Sentry").pool == "4D"
    shot = table.play("as Sentry attack Vex dice 6,6,6,5,5,5")
    assert (shot.difficulty, shot.total, shot.fighters["Vex"]["penalty"]) == (18, 15, 1)


def test_each_reaction_covers_its_own_attacks(table):
    begin(table, sides="Vex against 3 Sentry")
    assert table.play("as Vex parry dice 1,1,1").pool == "3D+2"
    weapons = ("baton", "brawling", "carbine")
    assert [table.play(f"as Sentry-{n} attack Vex with {w}").difficulty for n, w in enumerate(weapons, 1)] == [
        15,
        10,
        10,
    ]
    assert table.play("as Vex parry brawling dice 4").pool == "1D"


def test_a_free_reaction_may_be_made_again_but_a_declared_one_may_not(table):
    play(begin(table, "edition reup"), "as Vex dodge dice 6,6,6")
    assert table.play("as Vex dodge dice 1,2").pool == "2D"
    assert table.play("as Sentry attack Vex").difficulty == 3
    play(table, "fight end", "set edition 1989", "fight start Vex against Sentry", "as Vex declare 1 dodge")
    table.play("as Vex dodge dice 1,2,2")
    assert "already rolled 5" in refusal(table, "as Vex dodge")


@pytest.mark.parametrize(("weapon", "dice", "difficulty"), [("baton", "1,1,1,6,6", 5), ("brawling", "1,1,6,6", 2)])
def test_a_declared_parry_is_the_one_that_the_attack_calls_for(table, weapon, dice, difficulty):
    play(begin(table, "edition 1989"), "as Vex declare 1 parry")
    assert table.play(f"as Sentry attack Vex with {weapon} dice {dice}").difficulty == difficulty
    assert table.play("as Vex attack Sentry").pool == "4D"
    assert "declared no" in refusal(table, "as Vex parry " + ("brawling" if weapon == "baton" else "melee"))


@pytest.mark.parametrize("words", ["melee parry", "use melee parry", "parade arme blanche"])
def test_a_reaction_goes_by_the_name_of_its_skill_too(table, words):
    assert begin(table).play(f"as Vex {words} dice 1,1,1").pool == "3D+2"
    assert table.play("as Sentry attack Vex with baton").difficulty == 15
    assert table.play("as Vex melee parry vs 10").pool == "4D+2"
    assert table.play("as Vex use melee combat vs 5").pool == "2D"


def test_a_model_stands_for_its_copies(table):
    begin(table, sides="Vex against 4 Sentry")
    assert "Sentry-1…4" in table.play("fight show").text
    assert [table.play("as Sentry attack Vex").character for _copy in range(4)] == [f"Sentry-{n}" for n in (1, 2, 3, 4)]
    assert "None of Sentry-1…4" in refusal(table, "as Sentry attack Vex")
    assert "Say which" in refusal(table, "as Sentry declare 2")
    assert "Say which" in refusal(table, "fight remove Sentry")
    table.play("sheet set Sentry-1 state incapacitated")
    assert "attacks Sentry-2" in table.play("as Vex attack Sentry").text
    assert "attacks Sentry-3" in play(table, "undo", "as Vex attack Sentry 3").text


def test_a_lone_foe_needs_no_naming_before_an_option(table):
    assert begin(table).play("as Vex attack vs 15").difficulty == 15


def test_the_higher_hit_cancels_the_lower_action_even_if_it_does_no_harm(table):
    play(begin(table, "edition reup"), "as Vex attack Sentry dice 2,2,2,2,2", "as Sentry attack Vex dice 4,4,4")
    closed = table.play(f"fight next {faces((5, 1), (3, 6))}")
    assert "cancelled" in closed.text
    assert {own["state"] for own in closed.fighters.values()} == {"unharmed"}


def test_a_higher_miss_cancels_nothing(table):
    play(begin(table), "as Vex attack Sentry dice 2,2,2,2,2", "as Sentry attack Vex vs 20 dice 4,4,4")
    assert table.play(f"fight next {faces((4, 3), (3, 3))}").fighters["Sentry"]["state"] == "wounded"


def test_a_cancelled_shot_cancels_nothing(table):
    begin(table, sides="Vex, Juno against Sentry")
    play(
        table, f"as Vex attack Sentry {faces((5, 6))}", "as Sentry attack Juno dice 5,5,5", "as Juno attack dice 4,4,4"
    )
    # The blaster meets the energy armour, 3D in all, and the knife the physical one, 4D.
    closed = table.play(f"fight next {faces((4, 1), (3, 6), (3, 4), (4, 3))}")
    assert (closed.fighters["Sentry"]["state"], closed.fighters["Juno"]["state"]) == ("wounded", "unharmed")


def test_equal_rolls_are_simultaneous(table):
    play(begin(table), "as Vex attack Sentry dice 3,3,2,2,2", "as Sentry attack Vex dice 4,4,4")
    closed = table.play(f"fight next {faces((4, 6), (3, 1), (5, 6), (3, 1))}")
    assert [own["state"] for own in closed.fighters.values()] == ["mortal", "mortal"]
    assert (table.play("fight show").fight["over"], table.play("fight show").fight["winner"]) == (True, None)


def test_wounds_by_ratio_add_up(table):
    begin(table)
    states = [shoot_vex(table, damage, 10) for damage in (9, 10, 19, 10)]
    assert [(own["state"], own["penalty"]) for own in states] == [
        ("stunned", 0),
        ("wounded", 1),
        ("incapacitated", 0),
        ("mortal", 0),
    ]
    assert "mortally wounded, and cannot act" in refusal(table, "as Vex attack Sentry")
    assert play(table, "sheet set Vex state unharmed", "as Vex attack Sentry").pool == "5D"


def test_wounds_by_margin_add_up(table):
    begin(table, "wounds margin")
    states = [shoot_vex(table, damage, 10) for damage in (10, 14, 18, 14, 26)]
    expected = [("unharmed", 0), ("wounded", 1), ("wounded", 2), ("incapacitated", 0), ("killed", 0)]
    assert [(own["state"], own["penalty"]) for own in states] == expected
    assert "already dead" in refusal(table, "as Sentry attack Vex")


def test_stuns_by_margin_add_up_and_last_this_round_and_the_next(table):
    begin(table, "edition reup", sides="Vex against Sentry")
    assert shoot_vex(table, 11, 10)["penalty"] == 1
    table.play("as Vex declare 2")
    assert shoot_vex(table, 13, 10)["penalty"] == 3
    assert table.play("as Vex attack Sentry vs 99").pool == "2D"
    assert table.play("fight next").fighters["Vex"]["penalty"] == 1
    assert table.play("fight next").fighters["Vex"]["state"] == "unharmed"


def test_a_stun_by_ratio_ends_the_round_but_not_the_fight(table):
    begin(table).play("as Vex declare 2")
    shoot_vex(table, 5, 10)
    assert all("ended Vex's round" in refusal(table, f"as Vex {move}") for move in ("attack Sentry", "dodge"))
    assert play(table, "fight next", "as Vex attack Sentry").pool == "5D"
    assert table.play("fight end").fighters["Vex"]["state"] == "unharmed"


def test_a_wound_outlasts_the_fight_and_does_not_lower_resistance(table):
    shoot_vex(begin(table), 10, 10)
    assert shoot_vex(table, 5, 10)["state"] == "wounded"
    assert play(table, "fight end", "as Vex blaster").pool == "4D"


def test_players_are_called_by_perception_and_then_the_gm(table):
    assert begin(table, sides="Sentry against Vex, Juno").play("fight show").fight["to_act"] == [
        "Juno",
        "Vex",
        "Sentry",
    ]


def test_a_move_or_one_skill_in_a_segment(table):
    play(begin(table), "as Vex declare 2", "as Vex move")
    assert "one action" in refusal(table, "as Vex use perception")
    used = play(table, "fight next", "as Vex use perception vs 5 dice 5")
    assert (used.pool, used.outcome) == ("1D", "success")
    assert "none in segment 2" in refusal(table, "as Sentry attack Vex")


def test_a_round_kept_for_reactions(table):
    assert play(begin(table), "as Vex declare 0", "as Vex dodge").pool == "4D"


def test_a_trait_named_like_a_move_is_still_a_plain_roll(table):
    assert table.play("as Vex dodge").pool == "4D"
    assert begin(table).play("as Vex dodge vs 10").pool == "4D"
    assert table.play("as Vex dodge").pool == "3D"


def test_the_wild_die_of_the_table(table):
    shot = begin(table, "wild").play("as Sentry attack Vex dice 6,1,1,6,2")
    assert shot.total == 16
    assert table.play(f"as Vex attack Sentry {faces((5, 1))}").flags == ["complication"]


def test_copies_come_and_go(table):
    begin(table).play("fight add 2 Sentry")
    assert table.play("fight add Juno").fighters["Juno"]["side"] == 0
    play(table, f"as Vex attack Sentry-1 {faces((5, 6))}", "fight remove Sentry-1", "fight add 1 Sentry with Vex")
    assert "damage" not in table.play("fight next").text
    assert table.play("fight show").fight["sides"] == [["Vex", "Juno", "Sentry-1"], ["Sentry", "Sentry-2"]]
    assert "Sentry-2" not in play(table, "fight end", "sheet list").text
    assert "Sentry-2" in play(table, "undo", "fight end keep", "sheet list").text


@pytest.mark.parametrize(
    ("before", "line", "said"),
    [
        (["as Vex attack Sentry"], "as Vex attack Sentry", "one action"),
        (["as Vex attack Sentry"], "as Vex declare 2", "too late"),
        (["as Vex attack Sentry"], "as Sentry declare 1 dodge", "too late"),
        (
            ["as Sentry declare 4"],
            "as Sentry attack Vex",
            "blaster 4D - 1D (armour) - 3D (4 actions) leaves less than 1D",
        ),
        (["as Sentry declare 2"], "as Sentry dodge", "less than 1D"),
        (["set edition 1996"], "as Vex attack Sentry defence dodge", "must be declared"),
        ([], "as Vex attack Sentry defence parry", "answered by “dodge” or “none”"),
        ([], "as Vex attack Sentry with rifle", "no weapon"),
        ([], "as Vex attack Sentry vs 3D", "against a difficulty"),
        ([], "as Vex declare 2 dodge dodge", "given twice"),
        ([], "as Vex declare 99", "range"),
        ([], "as Vex pass dice 3", "No dice"),
        ([], "secret as Vex attack Sentry", "cannot be secret"),
        (["fight end"], "fight start Vex against Iris", "one game's rules"),
    ],
)
def test_refusals(table, before, line, said):
    play(begin(table), "fight show", *before)
    assert said in refusal(table, line)


def test_copies_of_a_sheet_that_no_player_has_are_npcs(table):
    assert table.play("simulate Vex against 2 Juno fights 10").tactics == ["always-dodge", "never-dodge"]
    assert begin(table, sides="2 Juno against Vex").play("fight show").fight["to_act"] == ["Vex", "Juno-1", "Juno-2"]


def test_the_hints_say_when_to_react(table):
    assert "like “as Vex dodge”" in table.play("fight start Vex against Sentry").text
    assert table.play("fight next").hints == []
    assert "must be declared now" in play(table, "set edition 1989", "fight next").hints[0]


@pytest.mark.parametrize(("edition", "offered"), [("1987", False), ("reup", True)])
def test_a_reaction_is_offered_only_while_it_could_cover_an_attack(table, edition, offered):
    def may_dodge():
        return any(move["line"] == "as Vex dodge" for move in table.play("fight show").moves)

    begin(table, f"edition {edition}").play("as Sentry declare 2")
    assert may_dodge()
    table.play("as Sentry pass")
    assert may_dodge() == offered
    play(table, "fight next", "as Sentry pass")
    assert not may_dodge()


def test_a_complication_in_damage_says_whose_it_is(table):
    begin(table, "wild").play(f"as Vex attack Sentry {faces((5, 5))}")
    assert table.play("fight next dice 2,2,2,2,1,5,5").flags == []
    closed = play(table, "undo", "fight next dice 1,2,2,2,5,5,5")
    assert closed.flags == ["complication"]
    assert "Vex → Sentry (pistol), damage: Complication!" in closed.text


@pytest.mark.parametrize("reaction", ["dodge", "melee parry"])
def test_a_models_reaction_is_not_taken_for_a_plain_roll(table, reaction):
    begin(table, sides="Vex against 2 Sentry")
    assert "Say which: Sentry-1, Sentry-2" in refusal(table, f"as Sentry {reaction}")
    assert table.play(f"as Sentry {reaction} vs 5").pool == "2D"
