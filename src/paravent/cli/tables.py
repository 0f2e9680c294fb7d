"""`paravent tables`: list, back up, export, import and delete saved tables."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from datetime import datetime
from typing import TYPE_CHECKING, Any

import click

from paravent.base.columns import columns
from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.result import Result, say
from paravent.cli import flags
from paravent.cli.output import Output, has_keyboard
from paravent.rules.kinds import YES

if TYPE_CHECKING:
    from paravent.table.tables import Tables

_ = Messages(__file__)

_force = click.option("--force", is_flag=True, help=_("Replace the file if it exists."))
_name = click.argument("name", metavar=_("NAME"))
_file = click.argument("path", metavar=_("FILE"))


def _opened(db: str | None) -> AbstractContextManager["Tables"]:
    from paravent.table.tables import administered  # storage is slow to import

    return administered(db)


@click.group(
    "tables", flags.Group, help=_("List, back up, export, import or delete tables."), invoke_without_command=True
)
@flags.json
@flags.lang
@flags.db
@click.pass_context
def command(context: click.Context, json: bool, db: str | None) -> None:
    context.obj = json, db
    if context.invoked_subcommand is None:
        with _opened(db) as tables:
            Output(json).result(_list(tables))


def _action(name: str, help: str, *parameters: Callable[[Any], Any]) -> Callable[[Any], Callable[..., Result]]:
    """Make a subcommand of a function from the tables and its own parameters to a result."""

    def declare(action: Callable[..., Result]) -> Callable[..., Result]:
        def run(json: bool, db: str | None, **values: Any) -> None:
            json_before, db_before = click.get_current_context().obj  # the flags may come on either side
            with _opened(db or db_before) as tables:
                Output(json or json_before).result(action(tables, **values))

        for parameter in (flags.db, flags.lang, flags.json, *reversed(parameters)):
            run = parameter(run)
        command.command(name, help=help)(run)
        return action

    return declare


@_action("list", _("The saved tables, and where they are kept."))
def _list(tables: "Tables") -> Result:
    every, where = tables.all(), tables.database.where
    rows = [
        (
            table.name,
            table.system or "",
            table.entries,
            f"{datetime.fromisoformat(table.played).astimezone():%Y-%m-%d %H:%M}" if table.played else "",
            table.id,
        )
        for table in every
    ]
    listing = columns([(_("name"), _("game"), _("entries"), _("last played"), "id"), *rows], right=[2])
    text = listing if rows else _("No table is saved yet. “paravent play --table NAME” makes one.")
    return say(f"{where}\n{text}", db=where, tables=[table._asdict() for table in every])


@_action("backup", _("Copy all tables into one SQLite file, which --db can open."), _file, _force)
def _backup(tables: "Tables", path: str, force: bool) -> Result:
    count = tables.back_up(path, overwrite=force)
    return say(
        _.plural("{n} table is saved in {path}.", "{n} tables are saved in {path}.", count, path=path), path=path
    )


@_action("export", _("Write one whole table to a file, secret rolls included."), _name, _file, _force)
def _export(tables: "Tables", name: str, path: str, force: bool) -> Result:
    session = tables.named(name, create=False)
    tables.export(session, path, overwrite=force)
    return say(_("“{name}” is saved in {path}.", name=session.about().name, path=path), path=path)


_as = click.option("--as", "name", metavar=_("NAME"), help=_("Import a copy under this name."))


@_action("import", _("Restore a table from its export."), _file, _as)
def _import(tables: "Tables", path: str, name: str | None) -> Result:
    table = tables.import_(path, name).about()
    text = _.plural(
        "“{name}” is restored, with {n} entry.", "“{name}” is restored, with {n} entries.", table.last, name=table.name
    )
    return say(text, table=table.id, name=table.name)


_yes = click.option("--yes", is_flag=True, help=_("Do not ask first."))


@_action("delete", _("Delete a table for good."), _name, _yes)
def _delete(tables: "Tables", name: str, yes: bool) -> Result:
    session = tables.named(name, create=False)
    name = session.about().name
    if not yes:
        if not has_keyboard():
            raise ParaventError(Code.USAGE, _("Deleting “{name}” cannot be undone. Add --yes to do it.", name=name))
        question = _("Delete “{name}” for good? Type “{yes}”", name=name, yes=YES)
        if not YES.matches(click.prompt(question, default="", show_default=False, err=True)):
            return say(_("Nothing was deleted."))
    tables.delete(session)
    return say(_("“{name}” is deleted.", name=name), table=session.id)
