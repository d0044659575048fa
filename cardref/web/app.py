"""Puts the dashboard together from its routes and its page. docs/api.md describes them."""

import mimetypes
from pathlib import Path
from typing import Final

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles

from cardref.archive.store import InPlayError, NoSuchMatchError, UnavailableError
from cardref.detectors import Detectors
from cardref.errors import InputError
from cardref.live.jobs import Jobs
from cardref.live.referee import LiveReferee, NotNowError
from cardref.web.board_routes import board_routes
from cardref.web.camera_routes import camera_routes
from cardref.web.deck_routes import deck_routes
from cardref.web.history_routes import history_routes
from cardref.web.job_routes import job_routes
from cardref.web.match_routes import match_routes
from cardref.web.network_routes import network_routes
from cardref.web.phone_routes import phone_routes
from cardref.web.server import Server, new_app
from cardref.web.settings_routes import settings_routes
from referee.rules import MalformedError
from vision.errors import VisionError

_STATUSES: Final = {NoSuchMatchError: 404, InPlayError: 409, NotNowError: 409, UnavailableError: 503}


def create_app(
    referee: LiveReferee, server: Server, jobs: Jobs, detectors: Detectors, demo: bool = False
) -> FastAPI:
    """The demo's store is thrown away, so it takes no camera and no upload."""
    app = new_app()
    routers = [
        board_routes(referee),
        match_routes(referee),
        history_routes(referee),
        settings_routes(referee.archive),
        job_routes(referee, jobs, detectors, uploads=not demo),
        network_routes(server),
    ]
    if not demo:
        routers += [camera_routes(referee), phone_routes(referee.feed), deck_routes(referee, jobs, detectors)]
    for router in routers:
        app.include_router(router)
    for error in (InputError, MalformedError, VisionError):
        app.add_exception_handler(error, _refusal)
    app.add_exception_handler(RequestValidationError, _invalid)
    # Windows may have been told otherwise, and a browser runs no module that is called plain text.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/", StaticFiles(directory=Path(__file__).parent / "static", html=True))
    return app


def _refusal(_: Request, error: Exception) -> JSONResponse:
    status = next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 400)
    return JSONResponse({"detail": str(error).encode(errors="replace").decode()}, status)


def _invalid(_: Request, error: Exception) -> JSONResponse:
    """As FastAPI's own, but without the input, which may hold a stream's password."""
    assert isinstance(error, RequestValidationError)
    faults = [{key: fault[key] for key in ("type", "loc", "msg")} for fault in error.errors()]
    return JSONResponse({"detail": faults}, 422)
