"""The application: which route answers each address, and how a failure becomes a response."""

import json
from collections.abc import Awaitable, Callable
from functools import partial
from http import HTTPStatus

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from crokistats.analysis.results import plain
from crokistats.errors import InputError
from crokistats.messages import Terms, current_terms, in_terms
from crokistats.web.answers.routes import ROUTES, status_of
from crokistats.web.club.folder import Folder
from crokistats.web.fields import RELOAD
from crokistats.web.server import page
from crokistats.web.server.guard import HEADERS, Guard, Refusal
from crokistats.web.server.routes import Routes
from crokistats.web.server.terms import PageTerms

_EXPECTED_FAILURES = (Refusal, InputError, HTTPException, ClientDisconnect, OSError)
_POSTED = [path for path in ROUTES if path not in ("club", "games")]


def application(folder: Folder, key: str, phones_address: str | None) -> Starlette:
    """Return the application. `phones_address` is that for other phones, if they can reach it."""
    routes = Routes(folder, phones_address)
    whole_page = page.page_response()
    return Starlette(
        routes=[
            Route("/", lambda request: whole_page),
            Route("/reports/{name}", routes.document),
            _api("GET", "club", routes.club),
            _api("GET", "status", routes.status),
            _api("GET", "games", partial(routes.shared, "games")),
            _api("GET", "tickets/{ticket}", routes.ticket),
            _api("POST", "photo", routes.photo),
            _api("POST", "review", routes.review),
            _api("POST", "report", routes.report),
            _api("POST", "film", routes.film),
            _api("POST", "keep", routes.keep),
            *(_api("POST", path, partial(routes.shared, path)) for path in _POSTED),
        ],
        middleware=[Middleware(Guard, key), Middleware(_with_terms, PageTerms(current_terms()))],
        exception_handlers=dict.fromkeys(_EXPECTED_FAILURES, _refuse),
        lifespan=routes.lifespan,
    )


def _api(method: str, path: str, answer: Callable[[Request], Awaitable[object]]) -> Route:
    """Return a route under `/api` that sends its answer as JSON."""

    async def respond(request: Request) -> Response:
        body = json.dumps(plain(await answer(request)), separators=(",", ":"))
        return Response(body, headers=HEADERS, media_type="application/json")

    return Route(f"/api/{path}", respond, methods=[method])


def _with_terms(app: ASGIApp, terms: Terms) -> ASGIApp:
    """Return middleware under which every message is worded in these terms."""

    async def call(scope: Scope, receive: Receive, send: Send) -> None:
        with in_terms(terms):
            await app(scope, receive, send)

    return call


async def _refuse(request: Request, error: Exception) -> Response:
    return _as_refusal(error).response()


def _as_refusal(error: Exception) -> Refusal:
    match error:
        case Refusal():
            return error
        case InputError():
            return Refusal(status_of(error), error.faults[0])
        case HTTPException():
            return Refusal(error.status_code, f"There is no such request. {RELOAD}")
        case OSError():
            return Refusal(
                HTTPStatus.INSUFFICIENT_STORAGE,
                f"The laptop cannot use its folder: {error.strerror}. Check its disk.",
            )
        case _:
            return Refusal(HTTPStatus.BAD_REQUEST, "The request was cut short.")
