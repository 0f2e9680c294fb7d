"""The two pages. They are the same for everyone: all that belongs to a table is fetched with a seat's token."""

from functools import cache

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, StrictUndefined

from paravent.base import limits
from paravent.base.locale import Messages, language
from paravent.table import views
from paravent.table.language import vocabulary
from paravent.web import tableless

_ = Messages(__file__)

router = APIRouter(default_response_class=HTMLResponse)

_templates = Environment(
    loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
)
_templates.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}


@cache
def _page(script: str, spoken: str, private: bool) -> str:
    given = views.menus(*tableless.empty_table())
    given |= {"messages": _.catalogue(), "words": vocabulary(), "largestFile": limits.FILE, "private": private}
    return _templates.get_template("page.html").render(_=_, language=spoken, script=script, given=given)


@router.get("/")
def home(request: Request) -> str:
    return _page("home", language(), request.app.state.service.reach.private)


@router.get("/t/{id}")
def table(request: Request, id: str) -> str:
    return _page("table", language(), request.app.state.service.reach.private)
