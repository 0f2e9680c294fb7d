"""The bodies of the API. Requests are checked against them; for answers they are the description only."""

from base64 import b64decode
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from paravent.base import limits
from paravent.base.errors import Code, ParaventError
from paravent.base.files import too_big
from paravent.base.locale import Messages
from paravent.table.session import Upload
from paravent.web.refusals import Refusal

_ = Messages(__file__)


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class NewTable(Body):
    name: str = Field(examples=["The Salt Road"])
    system: str | None = Field(None, description="The game that the table's form opens on.", examples=[None])
    gm: str | None = Field(None, description="The GM's name.", examples=["Noor"])


class NewSeat(Body):
    invite: str
    name: str = Field(examples=["Léa"])
    exact: bool = Field(False, description="Refuse a name that a seat has, where a number would be put after it.")


class Claim(Body):
    invite: str
    name: str = Field(examples=["Léa"])
    secret: str = Field(min_length=16, description="Random, and the same at each try.")


class ClaimAnswer(Body):
    confirm: bool


class File(Body):
    name: str = Field("", max_length=255)
    base64: str

    def upload(self) -> Upload:
        try:
            content = b64decode("".join(self.base64.split()), validate=True)
        except ValueError:
            raise ParaventError(Code.FILE, _("The file is not written in base64.")) from None
        if len(content) > limits.FILE:
            raise Refusal(413, Code.LIMIT, too_big().message)
        return Upload(self.name, content)


class Line(Body):
    line: str = Field(examples=["2d6+1 vs 8"])


class LineAtTable(Line):
    file: File | None = Field(None, description="For a line that reads one, like `sheet import`.")

    def upload(self) -> Upload | None:
        return self.file.upload() if self.file else None


class Renewal(Body):
    renew: bool = Field(False, description="End the earlier ones.")


class TokenRenewal(Renewal):
    keep: str | None = Field(None, description="A token that `renew` spares, besides the caller's.")


class Claimed(BaseModel):
    code: str = Field(description="For the claimant to tell the GM.")
    token: str | None


class WaitingClaim(BaseModel):
    id: str
    name: str
    gm: bool
    code: str


class Claims(BaseModel):
    claims: list[WaitingClaim]


class CreatedTable(BaseModel):
    id: str
    token: str = Field(description="The GM's.")
    invite: str


class Token(BaseModel):
    token: str


class Link(BaseModel):
    link: str = Field(description="The secret is in its fragment, which a browser never sends.")
    qr: str = Field(description="The link's QR code, as a `data:` URL.")


class Invitation(Link):
    invite: str


class PrivateLink(Link, Token):
    pass


class Seat(BaseModel):
    number: int
    name: str
    gm: bool


class About(BaseModel):
    id: str
    name: str
    system: str | None
    last: int = Field(description="The id of the newest log entry.")
    seat: int = Field(description="The number of the caller's seat.")
    seats: list[Seat]


class Result(BaseModel):
    """Which further keys it has depends on the line. The manual lists them."""

    model_config = ConfigDict(extra="allow")

    text: str
    flags: list[str]
    choices: list[str]
    display: dict[str, object]
    id: int | None = Field(None, description="The log entry's number, if the line was logged.")
    total: int | str | None = None
    outcome: str | None = None


class Log(BaseModel):
    entries: list[Result]


class Problem(BaseModel):
    code: Code
    message: str
    line: str | None = None
    at: tuple[int, int] | None = Field(None, description="The span of `line` that is at fault.")
    file_line: int | None = Field(None, description="The line of a file that is at fault, from 1.")


class Error(BaseModel):
    error: Problem


REFUSALS: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": Error, "description": "Refused. Nothing was changed."},
    503: {"model": Error, "description": "The database cannot be used."},
}
