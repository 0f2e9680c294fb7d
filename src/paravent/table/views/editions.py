"""The editions of a game, named for someone who is starting a table and knows none of their words."""

from paravent.base.locale import Messages
from paravent.table.views.fields import Field

_ = Messages(__file__)

# By game and option: what the choice is about, and a title for each value.
_TITLED = {
    ("d6", "edition"): (
        _.later("For the wild die, character points and REUP's whole rules, take 2e."),
        {
            "1987": _.later("1987: first edition"),
            "1989": _.later("1989: declared dodges"),
            "1996": _.later("1996: declared dodges, wounds by margin"),
            "reup": _.later("reup: only REUP's dodges and wounds"),
            "2e": _.later("2e: second edition, and REUP"),
        },
    )
}


def titled(game: str, form: Field) -> Field:
    if (game, form["key"]) not in _TITLED:
        return form
    about, titles = _TITLED[game, form["key"]]
    choices = [one | {"title": str(titles.get(one["value"], one["label"]))} for one in form["choices"]]
    return form | {"chief": True, "help": str(about), "choices": choices}
