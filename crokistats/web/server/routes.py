"""Where each request is answered, at once or in a worker, and those that need a laptop."""

import asyncio
import contextlib
import re
import tempfile
from collections.abc import AsyncIterator, Callable
from functools import partial
from http import HTTPStatus
from pathlib import Path
from typing import TypeVar

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from crokistats.errors import InputError, one_of
from crokistats.web.answers import asking, opening
from crokistats.web.answers.reviewing import AskedReview
from crokistats.web.answers.routes import answer_to
from crokistats.web.club import members
from crokistats.web.club.folder import Folder
from crokistats.web.fields import Fields
from crokistats.web.server import page, pictures, writing
from crokistats.web.server.guard import (
    HEADERS,
    MOST_FILM,
    MOST_JSON,
    MOST_PHOTO,
    Refusal,
    chunks_of,
)
from crokistats.web.server.terms import THE_FILM, THE_PHOTO
from crokistats.web.server.tickets import Tickets
from crokistats.web.server.workers import Worker, end_workers

T = TypeVar("T")

_DOCUMENT = re.compile(r"(review|report)-[0-9a-f-]+\.(html|pdf)")
_SLOW_MOTION_FACTORS = ("1", "2", "4", "8")
# These never wait for a worker. An import is here so that it shares the taps' lock on the sheets.
_AT_ONCE = ("lay", "game", "games", "tally", "export", "import")
_QUICK = ("look", "shot", "players")


class Routes:
    """The answers to the page's requests.

    There are three workers, so that a first look never waits for advice, nor advice for a film.
    """

    def __init__(self, folder: Folder, phones_address: str | None) -> None:
        self._folder = folder
        self._phones_address = phones_address
        self._quick = Worker(niceness=2, capacity=32)
        self._careful = Worker(niceness=10, capacity=32)
        self._tickets = Tickets(Worker(niceness=15, capacity=8))
        self._is_warm = asyncio.Event()

    @contextlib.asynccontextmanager
    async def lifespan(self, _: Starlette) -> AsyncIterator[None]:
        warming = asyncio.create_task(self._warm_up())
        try:
            yield
        finally:
            end_workers()
            warming.cancel()

    async def shared(self, path: str, request: Request) -> object:
        """Return the answer to one of the requests that a phone can also answer by itself."""
        most = MOST_PHOTO if path == "import" else MOST_JSON
        fields = await _fields(request, most) if request.method == "POST" else Fields({})
        job = partial(answer_to, path, fields, self._folder)
        if path in _AT_ONCE:
            return await run_in_threadpool(job)
        worker = self._quick if path in _QUICK else self._careful
        return await self._while_wanted(request, worker, job)

    # What only a laptop can do

    async def club(self, request: Request) -> object:
        view = await run_in_threadpool(opening.club, Fields({}), self._folder)
        return view | page.server_view(self._phones_address)

    async def status(self, request: Request) -> object:
        workers = (self._quick, self._careful, self._tickets.worker)
        return {"stage": self._stage(), "jobs": sum(worker.jobs for worker in workers)}

    async def photo(self, request: Request) -> object:
        with _temporary_folder() as temporary:
            path = Path(temporary, THE_PHOTO)
            with self._careful.place_in_line():
                await _save_body(request, path, MOST_PHOTO)
            job = partial(pictures.photo_view, path, self._folder.board())
            return await self._while_wanted(request, self._careful, job)

    # Long jobs, which are answered with a ticket

    async def review(self, request: Request) -> object:
        asked = AskedReview.of(await _fields(request), self._folder)
        job = partial(writing.write_review, self._folder, asked)
        return {"ticket": self._tickets.start(job, self._tickets.reserve())}

    async def report(self, request: Request) -> object:
        fields = await _fields(request)
        member = members.member_named(self._folder, fields.text("player"))
        job = partial(writing.write_report, self._folder, member.name, fields.flag("full"))
        return {"ticket": self._tickets.start(job, self._tickets.reserve())}

    async def film(self, request: Request) -> object:
        """Start to read a film.

        With a `player` in the query it measures their stroke, and without one the board.
        """
        query = request.query_params
        slowed = one_of("slow-motion factor", query.get("slowed", "1"), _SLOW_MOTION_FACTORS)
        player = query.get("player")
        name = members.member_named(self._folder, player).name if player else None
        with self._tickets.reserve() as reservation:
            path = Path(reservation.enter_context(_temporary_folder()), THE_FILM)
            await _save_body(request, path, MOST_FILM)
            job = partial(pictures.film_view, self._folder, path, float(slowed), name)
            return {"ticket": self._tickets.start(job, reservation)}

    async def ticket(self, request: Request) -> object:
        return await self._tickets.result(request.path_params["ticket"])

    async def keep(self, request: Request) -> object:
        """Keep one of the things that a film measured."""
        fields = await _fields(request)
        result = await self._tickets.result(fields.text("ticket"))
        if not isinstance(result, pictures.FilmView) or not result.offers:
            raise InputError("That job measured nothing. Send the film again.")
        offer = result.offers[fields.whole_number("offer", 0, len(result.offers) - 1)]
        await run_in_threadpool(offer.keep, self._folder)
        return {}

    def document(self, request: Request) -> Response:
        """Return a review or a report that was written earlier."""
        name = request.path_params["name"]
        path = self._folder.reports / name
        if not _DOCUMENT.fullmatch(name) or not path.is_file():
            raise Refusal(
                HTTPStatus.NOT_FOUND,
                "There is no such review or report. Ask for it again on the page.",
            )
        if path.suffix == ".pdf":
            return Response(path.read_bytes(), headers=HEADERS, media_type="application/pdf")
        headers = HEADERS | {"Content-Security-Policy": page.DOCUMENT_POLICY}
        return Response(path.read_bytes(), headers=headers, media_type="text/html")

    async def _warm_up(self) -> None:
        """Have one worker compile the simulator if need be, and the next load it from the cache."""
        try:
            await self._quick.run(partial(asking.warm_up, self._folder, False))
        finally:
            self._is_warm.set()
        await self._careful.run(partial(asking.warm_up, self._folder, True))

    def _stage(self) -> str:
        if self._is_warm.is_set():
            return "ready"
        return "compiling" if self._quick.began_compiling else "starting"

    async def _while_wanted(self, request: Request, worker: Worker, job: Callable[[], T]) -> T:
        """Return a job's result.

        The page hangs up on a question that is superseded, and the job then stops.
        """

        async def work() -> T:
            await self._is_warm.wait()
            return await worker.run(job)

        with worker.place_in_line():
            working = asyncio.create_task(work())
            hanging_up = asyncio.ensure_future(request.receive())
            try:
                await asyncio.wait([working, hanging_up], return_when=asyncio.FIRST_COMPLETED)
                if not working.done():
                    raise ClientDisconnect
                return working.result()
            finally:
                working.cancel()
                hanging_up.cancel()


async def _fields(request: Request, most: int = MOST_JSON) -> Fields:
    return Fields.parse(b"".join([chunk async for chunk in chunks_of(request, most)]))


def _temporary_folder() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="crokistats-", ignore_cleanup_errors=True)


async def _save_body(request: Request, path: Path, most: int) -> None:
    with path.open("wb") as file:
        async for chunk in chunks_of(request, most):
            await run_in_threadpool(file.write, chunk)
