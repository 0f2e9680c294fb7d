import pytest

from paravent.systems.d6.skills import ATTRIBUTE_OF, ATTRIBUTES, TECHNOLOGY, skill_key, trait_key


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("dodge", "ESQUIVE"),
        ("melee", "Melee  Combat"),
        ("climbing / jumping", "escalade/saut"),
        ("(A) Medicine", "medicine"),
        ("blaster : Hold-out", "blaster:hold out"),
    ],
)
def test_two_spellings_are_one_trait(one, other):
    assert trait_key(one) == trait_key(other)


def test_no_spelling_names_two_traits():
    for word in (*ATTRIBUTES, *ATTRIBUTE_OF):
        assert {skill_key(form) for form in word.forms if form != TECHNOLOGY} == {word.en}
