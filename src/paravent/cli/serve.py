"""`paravent serve`: the tables in a browser, on this machine or on everyone's phone."""

import os
import re
import signal
import sys
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

import click

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.words import shortened
from paravent.cli import flags

if TYPE_CHECKING:
    from paravent.table.session import Session

_ = Messages(__file__)

PORT = 8468
LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"


@click.command("serve", flags.Command, help=_("Serve the tables to browsers."))
@click.option("--share", is_flag=True, help=_("Share it on the local network, and show its address and QR code."))
@click.option("--open", "browse", is_flag=True, help=_("Open it in the browser."))
@click.option("--host", metavar="H", help=_("The address to listen on. Default: this machine only."))
@click.option("--port", type=click.IntRange(0, 65535), default=PORT, metavar="P", help=_("Default: {port}.", port=PORT))
@click.option("--url", envvar="PARAVENT_URL", metavar="URL", help=_("Its public address, behind a proxy."))
@click.option("--table", metavar=_("NAME"), help=_("Show the GM's private link to this table, made on first use."))
@flags.db
@flags.quota
@flags.seed
@flags.lang
def command(
    share: bool,
    browse: bool,
    host: str | None,
    port: int,
    url: str | None,
    table: str | None,
    db: str | None,
    seed: int | None,
) -> int:
    from paravent.table.tables import Tables
    from paravent.web.addresses import Reach, is_everywhere, origin_of
    from paravent.web.limits import Limits
    from paravent.web.server import Server, listen
    from paravent.web.service import Service

    if share and host:
        raise ParaventError(Code.USAGE, _("“--share” picks the address to listen on: leave out “--host”."))
    reach = Reach(host or (EVERYWHERE if share else LOOPBACK), public(url) if url else None)
    with listen(reach.host, port) as held, Tables(db, seed) as tables:
        port = held.getsockname()[1]
        here = reach.url or origin_of(LOOPBACK if is_everywhere(reach.host) else reach.host, port)
        link = here + _gms_path(tables.named(table)) if table else here

        def ready() -> None:
            click.echo(_("paravent is at {address}", address=here))
            if table:
                click.echo(_("The GM's private link: {link}", link=link))
            if reach.private:
                click.echo(_("Only this computer can reach it. For the players' phones, use “serve --share”."))
            elif is_everywhere(reach.host) and not reach.url:
                _show_shared(port)
            click.echo(_("Ctrl-C stops it. The tables are saved as you play."))
            if browse or (share and sys.stdout.isatty()):
                _browse(link)

        # uvicorn raises the signal again once it has stopped, and the database is still to be closed.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            Server(Service(tables, reach, Limits(), seed), ready).run([held])
        except KeyboardInterrupt:
            click.echo()
    return 0


def public(url: str) -> str:
    """The address as a browser writes it in `Origin`."""
    origin = url.strip().rstrip("/").lower()
    if not re.fullmatch(r"https?://([a-z0-9._-]+|\[[0-9a-f:]+\])(:[0-9]{1,5})?", origin):
        message = _(
            "“--url” takes an address with no path, like https://dice.example.org, not {url}", url=shortened(url)
        )
        raise ParaventError(Code.USAGE, message)
    return origin.removesuffix(":443" if urlsplit(origin).scheme == "https" else ":80")


def _gms_path(session: "Session") -> str:
    gm = next((seat for seat in session.seats() if seat.gm), None) or session.add_seat(_("GM"), gm=True)
    return f"/t/{session.id}#token={session.grant(gm)}"


def _show_shared(port: int) -> None:
    from paravent.web.addresses import lan_addresses, origin_of, qr

    found = [origin_of(address, port) for address in lan_addresses()]
    if not found:
        click.echo(_("This computer is on no network yet. Join the players' Wi-Fi, or a phone's hotspot."))
        return
    click.echo(_("On the local network: {addresses}", addresses="  ".join(found)))
    qr(found[0]).terminal(compact=True, border=2)
    click.echo(_("Make a table there, and show its invitation to the players."))


def _browse(link: str) -> None:
    import threading
    import webbrowser

    # With no screen, Python would start a text browser in this very terminal.
    if sys.platform in ("win32", "darwin") or {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"} & os.environ.keys():
        threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
