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
    from paravent.web.doors import Doors

_ = Messages(__file__)

PORT = 8468
LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"


@click.command("serve", flags.Command, help=_("Serve the tables to browsers."))
@click.option("--share", is_flag=True, help=_("Share it on the local network, and show its address and QR code."))
@click.option("--tunnel", is_flag=True, help=_("Share it on the internet, through Cloudflare's “cloudflared”."))
@click.option("--open", "browse", is_flag=True, help=_("Open it in the browser."))
@click.option("--host", metavar="H", help=_("The address to listen on. Default: this machine only."))
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=PORT,
    envvar="PARAVENT_PORT",
    metavar="P",
    help=_("Default: {port}.", port=PORT),
)
@click.option("--url", envvar="PARAVENT_URL", metavar="URL", help=_("Its public address, behind a proxy."))
@click.option("--table", metavar=_("NAME"), help=_("Show the GM's private link to this table, made on first use."))
@flags.db
@flags.quota
@flags.seed
@flags.lang
def command(
    share: bool,
    tunnel: bool,
    browse: bool,
    host: str | None,
    port: int,
    url: str | None,
    table: str | None,
    db: str | None,
    seed: int | None,
) -> int:
    from paravent.cli import running
    from paravent.table.tables import Tables
    from paravent.web.addresses import Reach, is_everywhere, origin_of
    from paravent.web.host import gms_path
    from paravent.web.limits import Limits
    from paravent.web.server import Server, listen
    from paravent.web.service import Service
    from paravent.web.tunnel import required

    if share and host:
        raise ParaventError(Code.USAGE, _("“--share” picks the address to listen on: leave out “--host”."))
    if tunnel and url:
        raise ParaventError(Code.USAGE, _("“--tunnel” picks the public address: leave out “--url”."))
    if tunnel:
        required()
    reach = Reach(host or (EVERYWHERE if share else LOOPBACK), public(url) if url else None)
    own = LOOPBACK if is_everywhere(reach.host) else reach.host
    try:
        held = listen(reach.host, port)
    except ParaventError as error:
        if not (browse and error.code is Code.CONFLICT) or share or tunnel or url:
            raise
        with Tables(db) as tables:
            if not (secret := running.secret_of(tables.database.path, own, port)):
                raise
            link = _as_host(origin_of(own, port) + (gms_path(tables.named(table)) if table else ""), secret)
        click.echo(_("paravent is already running: {link}", link=link))
        click.echo(_("To stop it, use the button on its home page, or close its window."))
        _browse(link, wait=True)
        return 0
    with held, Tables(db, seed) as tables:
        service = Service(tables, reach, Limits(), seed)
        secret, bound = service.doors.secret, held.getsockname()[1]
        here = reach.url or origin_of(own, bound)
        link = here + gms_path(tables.named(table)) if table else here

        async def ready() -> None:
            click.echo(_("paravent is at {address}", address=here))
            if table:
                click.echo(_("The GM's private link: {link}", link=link))
            if secret:
                click.echo(_("The host's link, to keep to yourself: {link}", link=_as_host(here, secret)))
            if reach.private and not tunnel:
                click.echo(_("Only this computer can reach it, until you invite the players from a table's page."))
            elif is_everywhere(reach.host) and not reach.url:
                _show_shared(bound)
            click.echo(_("To stop it, press Ctrl-C or close this window. The tables are saved as you play."))
            if browse or ((share or tunnel) and sys.stdout.isatty()):
                _browse(_as_host(link, secret))
            if tunnel:
                await _show_tunnel(service.doors)

        # uvicorn raises the signal again once it has stopped, and the database is still to be closed.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            with running.noted(tables.database.path, port, secret):
                Server(service, ready).run([held])
        except KeyboardInterrupt:
            click.echo()
    return 0


def _as_host(link: str, secret: str | None) -> str:
    """After the `#`, which a browser sends to nobody."""
    if not secret:
        return link
    return f"{link}&host={secret}" if "#" in link else f"{link}/#host={secret}"


def public(url: str) -> str:
    """The address as a browser writes it in `Origin`."""
    origin = url.strip().rstrip("/").lower()
    if not re.fullmatch(r"https?://([a-z0-9._-]+|\[[0-9a-f:]+\])(:[0-9]{1,5})?", origin):
        message = _(
            "“--url” takes an address with no path, like https://dice.example.org, not {url}", url=shortened(url)
        )
        raise ParaventError(Code.USAGE, message)
    return origin.removesuffix(":443" if urlsplit(origin).scheme == "https" else ":80")


async def _show_tunnel(doors: "Doors") -> None:
    try:
        click.echo(_("On the internet: {address}", address=await doors.open_tunnel()))
    except ParaventError as error:
        click.echo(f"✗ {error.message}", err=True)
        return
    click.echo(_("All that is played passes through the company Cloudflare, and this address changes each time."))
    click.echo(_("Open a table from the host's link, and send its invitation to the players."))


def _show_shared(port: int) -> None:
    from paravent.web.addresses import lan_addresses, origin_of, qr
    from paravent.web.doors import no_network

    found = [origin_of(address, port) for address in lan_addresses()]
    if not found:
        click.echo(no_network().message)
        return
    click.echo(_("On the local network: {addresses}", addresses="  ".join(found)))
    qr(found[0]).terminal(compact=True, border=2)
    click.echo(_("Make a table there, and show its invitation to the players."))


def _browse(link: str, *, wait: bool = False) -> None:
    import threading
    import webbrowser

    # With no screen, Python would start a text browser in this very terminal.
    if sys.platform in ("win32", "darwin") or {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"} & os.environ.keys():
        threading.Thread(target=webbrowser.open, args=(link,), daemon=not wait).start()
