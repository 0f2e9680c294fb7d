"""What programs may rely on. A name may be added to surface.txt, but none may ever leave it.

To add: python -m tests.public.test_surface
"""

import inspect
import re
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import click

import paravent
from paravent import kit
from paravent.base.errors import Code
from paravent.base.locale import speaking
from paravent.cli import app
from paravent.systems import INSTALLED
from paravent.table.command import COMMANDS
from paravent.table.commands import settings
from paravent.table.session import scratch
from paravent.table.tables import Tables
from paravent.web.addresses import Reach
from paravent.web.app import create_app
from paravent.web.limits import Limits
from paravent.web.service import Service

PINNED = Path(__file__).with_name("surface.txt")
LINES = """
    2d6 vs 7 # label
    fish8 3 vs 5 variant b dice 8,1,4
    choose stop
    fish8 attack 3 vs 3 damage 2 counter 2 variant c
    face8 3 reserve 1
    d6 3D vs 10
    sagas 9
    undo
    odds fish8 4 vs 5
    compare 2d6 or 1d12
    study
    study 3d-table
    duel fish8 2 defence 3 damage 3 hp 4 against 2 defence 3 damage 3 hp 4
    set edition reup
    macro add axe 1d12
    macro list
    sheet new Iris fish8 attributes agility 4, parry 5, hp 12, weapon sabre roll agility damage 4
    sheet copy Iris Wolf
    sheet show Iris
    sheet list
    sheet export Iris
    as Iris agility vs 5 dice 1,1,1,1
    simulate Iris against Wolf fights 50
    fight start Iris against Wolf
    as Iris attack Wolf dice 4,4,4,4
    fight show
    log
    luck
"""


def parameters(name, function):
    """One fact a parameter, so that adding an optional one takes nothing away."""
    for place, parameter in enumerate(inspect.signature(function).parameters.values()):
        if parameter.name != "self":
            where = "" if parameter.kind is parameter.KEYWORD_ONLY else f"{place}: "
            yield f"python {name}({where}{parameter.name}{'' if parameter.default is parameter.empty else '=…'})"


def python():
    for module in (paravent, kit):
        for name in module.__all__:
            thing, path = getattr(module, name), f"{module.__name__}.{name}"
            yield f"python {path}"
            if callable(thing) and thing not in (
                paravent.Odds,
                paravent.Result,
                paravent.ParaventError,
                kit.Sheet,
                kit.Roll,
                kit.Origin,
            ):
                yield from parameters(path, thing)
    for kind in (paravent.Result, paravent.Odds, paravent.Table):
        public = set(vars(kind)) - {"adding", "fields", "from_json"}
        yield from (f"python paravent.{kind.__name__}.{name}" for name in public if not name.startswith("_"))
    yield from parameters("paravent.Table.play", paravent.Table.play)


def command(path, group):
    context = click.Context(group)
    for name in group.list_commands(context):
        one = group.get_command(context, name)
        yield f"command {path} {name}"
        yield from (f"command {path} {name} {flag}" for param in one.params for flag in param.opts if flag[0] == "-")
        if isinstance(one, click.Group):
            yield from command(f"{path} {name}", one)


def words():
    def spelled(word):
        return f"{word.en} ({word.fr})"

    yield from (f"line {spelled(one.word)}" for one in COMMANDS.values())
    yield from (f"line set {spelled(options[0].word)}" for options in settings.known(INSTALLED).values())
    for system in INSTALLED:
        for roll in system.rolls:
            name = " ".join(word.en for word in roll.words)
            yield from (f"outcome {name}: {outcome.code}" for outcome in roll.outcomes)
            for option in (option for option in roll.options.values() if not option.hidden):
                yield f"line {name} {spelled(option.word)}"
                yield from (f"line {name} {option.word.en} {spelled(word)}" for word in option.kind.words)
    for name, parent in (("sheet", "characters"), ("fight", "fights")):
        declared = vars(import_module(f"paravent.table.{parent}.words")).values()
        yield from (
            f"line {name} {spelled(word)}" for word in declared if isinstance(word, kit.Word) and word.en != name
        )


def keys():
    room = scratch(seed=1)
    for line in map(str.strip, LINES.strip().split("\n")):
        opening = re.match(r"\w+( (show|list|new|export|start|attack))?", line)[0]
        yield from (f"key {opening}: {key}" for key in room.play(line).to_json())


def routes():
    with TemporaryDirectory() as folder, Tables(f"{folder}/tables.db") as tables:
        paths = create_app(Service(tables, Reach(), Limits())).openapi()["paths"]
    return (f"route {method.upper()} {path}" for path, methods in paths.items() for method in methods)


def surface():
    with speaking("en"):
        errors = (f"error {code}" for code in Code)
        return {*python(), *command("paravent", app.Paravent()), *words(), *keys(), *errors, *routes()}


def test_the_public_surface_is_the_pinned_one():
    pinned, found = set(PINNED.read_text("utf-8").splitlines()), surface()
    assert sorted(pinned - found) == [], "released, so it must keep working"
    assert sorted(found - pinned) == [], "pin it only if it is meant to last"


if __name__ == "__main__":
    kept = set(PINNED.read_text("utf-8").splitlines()) if PINNED.exists() else set()
    PINNED.write_text("\n".join(sorted(kept | surface())) + "\n", "utf-8")
