"""Before any page: turning the token in the owner's link into a cookie, and bounding what visitors send."""

from collections.abc import Mapping
from typing import Any, ClassVar
from weakref import WeakSet

import streamlit as st
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from socroles_core.cli.launch import LAUNCH
from socroles_core.errors import SocrolesError

VISITORS_BYTES = 2 * 2**30  # all together, as uploaded or unpacked
NO_ROOM = "This server holds as much of its visitors' data as it may. Try again later, or run socroles yourself."
_COOKIE_SECONDS = 30 * 24 * 3600


def is_owner(cookies: Mapping[str, str] | None = None) -> bool:
    return LAUNCH.is_owners((st.context.cookies if cookies is None else cookies).get(_cookie_name(), ""))


class Share:
    """One visitor's part of the room, which is free again when nothing refers to it."""

    taken: ClassVar["WeakSet[Share]"] = WeakSet()

    def __init__(self) -> None:
        self.size = 0
        Share.taken.add(self)

    def resize(self, size: int) -> None:
        before, self.size = self.size, size
        if Share.total() > VISITORS_BYTES:
            self.size = before
            raise SocrolesError(NO_ROOM)

    @classmethod
    def total(cls) -> int:
        return sum(share.size for share in list(cls.taken))


class Gate:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        if not LAUNCH.is_announced:  # started by `streamlit run`
            print(f"socroles is at http://127.0.0.1:{st.get_option('server.port')}/?token={LAUNCH.token}", flush=True)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer: ASGIApp = self._app
        arriving = Share()
        if scope["type"] == "http":
            request = Request(scope)
            if request.method == "GET" and "token" in request.query_params:
                answer = _let_in(request)
            elif request.method == "PUT" and not is_owner(request.cookies):
                answer = _refusal(request, arriving) or answer
        await answer(scope, receive, send)


def _let_in(request: Request) -> Response:
    """The token leaves the address at once, so that it gets into no screenshot or copied link."""
    rest = request.url.remove_query_params("token").query
    response = RedirectResponse("/" + request.url.path.lstrip("/\\") + (f"?{rest}" if rest else ""), status_code=303)
    if LAUNCH.admits(request.query_params["token"]):
        response.set_cookie(_cookie_name(), LAUNCH.token, _COOKIE_SECONDS, httponly=True, samesite="lax")
    return response


def _refusal(request: Request, arriving: Share) -> Response | None:
    """Streamlit takes an upload into memory before any page is asked."""
    if LAUNCH.is_public:
        return PlainTextResponse("A public view takes no uploads.", status_code=403)
    store: Any = st.runtime.get_instance().uploaded_file_mgr
    waiting = sum(stat.byte_length for stats in store.get_stats().values() for stat in stats)
    length = request.headers.get("content-length", "")
    arriving.size = int(length) if length.isdecimal() else st.get_option("server.maxUploadSize") * 2**20
    return PlainTextResponse(NO_ROOM, status_code=413) if waiting + Share.total() > VISITORS_BYTES else None


def _cookie_name() -> str:
    """A browser shares cookies among a host's ports, and each dashboard needs its own."""
    return f"socroles-{st.get_option('server.port')}"
