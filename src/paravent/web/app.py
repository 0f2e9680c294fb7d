"""The routes, the pages and the guard, put together."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.routing import APIRoute
from fastapi.staticfiles import StaticFiles

from paravent.base.locale import language
from paravent.web import api, calls, host, pages, party, refusals, seats, views
from paravent.web.creations import Creations
from paravent.web.guard import Guard
from paravent.web.service import Service


def create_app(service: Service) -> FastAPI:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        async with service.workers, service.hub.running(), service.backups.running():
            yield

    app = FastAPI(
        title="paravent",
        summary="Dice, verdicts and exact odds, at a shared table.",
        version=version("paravent"),
        lifespan=lifespan,
        docs_url=None,  # both load their scripts from elsewhere
        redoc_url=None,
        redirect_slashes=False,
        generate_unique_id_function=lambda route: route.name,
        exception_handlers=dict.fromkeys(refusals.HANDLED, refusals.answer),
    )
    app.state.service, app.state.creations = service, Creations()
    app.add_middleware(Guard, doors=service.doors, limits=service.limits, language=language())
    app.router.routes += api.router.routes + seats.router.routes  # an included router is searched twice at each request
    app.include_router(party.router, include_in_schema=False)
    app.include_router(views.router, include_in_schema=False)
    app.include_router(calls.router, include_in_schema=False)
    app.include_router(host.router, include_in_schema=False)
    # Only what is the same for everyone is compressed: never a secret, nor the stream, which would be held back.
    for page in pages.router.routes:
        assert isinstance(page, APIRoute)
        page.app, page.include_in_schema = GZipMiddleware(page.app), False
    app.router.routes += pages.router.routes
    # Windows' registry may say otherwise, and a browser refuses a module of any other type.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/static", GZipMiddleware(StaticFiles(directory=Path(__file__).with_name("static")), minimum_size=200))
    return app
