"""Patient requests for JSON from one site: paced, tried again, and never carried on to another."""

import os
import threading
import time
from collections import deque
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from email.utils import parsedate_to_datetime
from typing import Any, NamedTuple, Self

import httpx
import orjson

from socroles_core.common import VERSION, counted, is_loopback
from socroles_core.errors import SocrolesError

TIMEOUT = 25  # seconds, for a whole answer
PAUSES = (1, 3, 9)  # seconds before each further try after a fault
LONGEST_WAIT = 600  # seconds that a site may ask for, in all, before one answer
LARGEST_ANSWER = 64 << 20
MOST_REDIRECTS = 5


class SyncError(SocrolesError):
    """A site cannot be fetched. The message never holds the key or the site's own words."""


class Unanswered(SyncError):
    """One request got a server error, or an answer that says nothing of what was asked. Others may still work."""


class Stopped(Exception):
    """The user asked for a stop."""


@dataclass(frozen=True)
class Key:
    secret: str = field(repr=False)
    username: str = ""

    @classmethod
    def from_environment(cls) -> "Key | None":
        secret = os.environ.get("DISCOURSE_API_KEY", "").strip()
        return cls(secret, os.environ.get("DISCOURSE_API_USERNAME", "").strip()) if secret else None


class Clock:
    """The time, and waiting that another thread can cut short by setting `stop`."""

    def __init__(self) -> None:
        self.stop = threading.Event()

    def now(self) -> float:
        return time.monotonic()

    def wait(self, seconds: float) -> None:
        if self.stop.wait(max(seconds, 0)):
            raise Stopped


class Limit(NamedTuple):
    requests: int
    seconds: float


class Answer(NamedTuple):
    status: int
    fields: dict[str, Any]  # none unless the body is a JSON object
    moved_to: httpx.URL | None  # a redirect that was not followed
    start: bytes  # of the body, by which a plain text is recognised


class Client:
    """`headers` and `limits` may be changed between requests. `on_wait` is told of each wait that the site asks for."""

    def __init__(self, url: httpx.URL, limits: tuple[Limit, ...], clock: Clock) -> None:
        self.limits = limits
        self.headers: dict[bytes, bytes] = {}
        self.on_wait: Callable[[float], None] = lambda seconds: None
        self.requests = 0
        self._clock, self._busy = clock, 0.0
        self._answered_at: deque[float] = deque(maxlen=max(limit.requests for limit in limits))
        self._http = httpx.Client(
            headers={"User-Agent": f"socroles/{VERSION}", "Accept": "application/json"},
            timeout=TIMEOUT,
            trust_env=not is_loopback(url.host),  # a proxy would see a key that goes by plain http
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._http.close()

    def seconds_for(self, requests: float) -> float:
        """About how long so many more requests will take."""
        paces = [limit.seconds / limit.requests for limit in self.limits]
        return requests * max(self._busy / max(self.requests, 1), *paces)

    def get(self, address: str, query: Mapping[str, Any] | None = None) -> Answer:
        """Follows a redirect only to other JSON of the same scheme, host and port."""
        url = httpx.URL(address, params=query)
        for _ in range(MOST_REDIRECTS):
            answer = self._patiently(url)
            target = answer.moved_to
            if not (target and (target.scheme, target.netloc) == (url.scheme, url.netloc)):
                break
            if not target.path.endswith(".json") or target.path.rpartition("/")[2] != url.path.rpartition("/")[2]:
                break
            url = target
        return answer

    def _patiently(self, url: httpx.URL) -> Answer:
        site, pauses, waited, has_hung = url.netloc.decode(), list(PAUSES), 0.0, False
        while True:
            fault: SyncError
            try:
                response, body = self._once(url)
            except httpx.TimeoutException:
                fault = SyncError(f"{site} did not answer within {TIMEOUT} seconds. Try again later.")
                if has_hung:
                    raise fault from None
                has_hung = True
            except httpx.HTTPError as error:
                fault = SyncError(f"{site} {_failure(error)}")
                if isinstance(error, httpx.ConnectError) and not self.requests:  # most likely a mistyped address
                    raise fault from None
            else:
                status = response.status_code
                if status == httpx.codes.TOO_MANY_REQUESTS or (status >= 500 and "Retry-After" in response.headers):
                    seconds = _retry_after(response) or max(limit.seconds for limit in self.limits)
                    if (waited := waited + max(seconds, TIMEOUT)) > LONGEST_WAIT:
                        raise SyncError(
                            f"{site} is turning requests away (HTTP {status}), and asks to wait "
                            f"{counted(seconds, 'second')}. Try again later."
                        )
                    self.on_wait(seconds)
                    self._clock.wait(seconds)
                    continue
                if status < 500:
                    moved_to = response.next_request.url if response.next_request else None
                    return Answer(status, _fields(body), moved_to, bytes(body[:100]))
                fault = Unanswered(f"{site} answered with a server error (HTTP {status}). Try again later.")
            if not pauses:
                raise fault
            self._clock.wait(pauses.pop(0))

    def _once(self, url: httpx.URL) -> tuple[httpx.Response, bytearray]:
        times = self._answered_at
        free_at = [times[-limit.requests] + limit.seconds for limit in self.limits if len(times) >= limit.requests]
        self._clock.wait(max(free_at) - self._clock.now() if free_at else 0)
        started, body = self._clock.now(), bytearray()
        try:
            with self._http.stream("GET", url, headers=self.headers) as response:
                for chunk in response.iter_bytes():
                    body += chunk
                    if self._clock.now() - started > TIMEOUT:
                        raise httpx.ReadTimeout("The answer only trickles.")
                    if len(body) > LARGEST_ANSWER:
                        raise SyncError(
                            f"{url.netloc.decode()} sent more than {LARGEST_ANSWER >> 20} MB in one answer."
                        )
        finally:
            times.append(self._clock.now())  # the site counted the request no later than this
        self.requests += 1
        self._busy += times[-1] - started
        return response, body


def _failure(error: httpx.HTTPError) -> str:
    if isinstance(error, httpx.ConnectError | httpx.ProxyError):
        return f"cannot be reached ({error}). Check the address and the connection."
    return "broke off its answer. Try again later."


def _fields(body: bytearray) -> dict[str, Any]:
    with suppress(orjson.JSONDecodeError):
        if isinstance(value := orjson.loads(body), dict):
            return value
    return {}


def _retry_after(response: httpx.Response) -> float | None:
    """The header holds seconds or a date. Discourse rounds its seconds down, so one is added."""
    given = response.headers.get("Retry-After", "")
    with suppress(ValueError):
        return max(int(given), 0) + 1
    with suppress(ValueError):
        return max(parsedate_to_datetime(given).timestamp() - time.time(), 0) + 1
    return None
