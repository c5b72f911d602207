"""A server on loopback that answers as Discourse's source says it does, for topics given as their JSON."""

import json
import re
import threading
from collections import deque
from datetime import datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

from socroles_core.connectors import Clock

KEY = "5ecre7-key-0f-the-admin"
NOT_FOUND = (404, {"errors": ["The requested URL or resource could not be found."], "error_type": "not_found"})
NOT_LOGGED_IN = (403, {"errors": ["You need to be logged in to do that."], "error_type": "not_logged_in"})
BAD_KEY = (403, {"errors": ["The API username or key is invalid."], "error_type": "invalid_access"})
INVALID_ACCESS = (403, {"errors": ["You are not permitted to view this."], "error_type": "invalid_access"})
INVALID_PAGE = (400, {"errors": ["You supplied invalid parameters: page"], "error_type": "invalid_parameters"})
CRAWLER = (403, "Crawler is not allowed!")
START = datetime(2024, 1, 1, 9)


class SkippingClock(Clock):
    """Waiting takes no time, and nothing else takes any."""

    def __init__(self):
        super().__init__()
        self.seconds = 0.0

    def now(self):
        return self.seconds

    def wait(self, seconds):
        super().wait(0)
        self.seconds += max(seconds, 0)


class StandIn:
    def __init__(self, folder=""):
        self.folder, self.clock = folder, SkippingClock()
        self.topics = {}
        self.categories = {1: ("Help", False), 2: ("Chat", False), 3: ("Staff room", True)}
        self.pages_by_id_window = False  # as earlier versions do
        self.login_required = self.has_lazy_categories = self.omits_stream = False
        self.blocks_crawlers = self.has_detailed_404 = False
        self.has_html_errors = False  # for a topic's own address, as old versions do
        self.deepest_page = 2000  # of the list
        self.permalinks = {}  # where the address of a deleted topic leads, by its number
        self.muted, self.absent = set(), set()  # categories kept off the list; patterns of endpoints that it lacks
        self.intercept = lambda path: None  # may give (status, body) or (status, body, headers) instead
        self.requests, self.turned_away = [], 0  # each as its path and headers
        self.last_id = 0
        self._times = {"all": deque(), "key": deque()}
        self._sorted = {}

    def __enter__(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), type("Handler", (_Handler,), {"forum": self}))
        self._server.handle_error = lambda *_: None  # a client that gave up
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        self.address = f"http://127.0.0.1:{self._server.server_port}{self.folder}"
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def write(self, topic, user, text="", category=1, **fields):
        """Add a post, six hours after the last id, to a topic that is made if need be."""
        self.last_id += 1
        blank = {"id": topic, "title": f"Topic {topic}", "category_id": category, "archetype": "regular"}
        posts = self.topics.setdefault(topic, blank | {"tags": [f"tag{topic % 3}"], "post_stream": {"posts": []}})
        posts = posts["post_stream"]["posts"]
        post = {
            "id": self.last_id,
            "topic_id": topic,
            "post_number": posts[-1]["post_number"] + 1 if posts else 1,
            "post_type": 1,
            "user_id": user,
            "username": f"user{user}",
            "created_at": f"{START + timedelta(hours=6 * self.last_id):%Y-%m-%dT%H:%M:%S}.000Z",
            "cooked": f"<p>{text or f'Post {self.last_id}'}</p>",
            "actions_summary": [],
        } | fields
        if parent := next((each for each in posts if each["post_number"] == post.get("reply_to_post_number")), None):
            post["reply_to_user"] = {"username": parent["username"]}
        posts.append(post)
        return post

    def posts_of(self, topic):
        return self.topics[topic]["post_stream"]["posts"]

    def site(self, is_staff=False):
        listed = [
            {"id": number, "name": name, "read_restricted": is_restricted}
            for number, (name, is_restricted) in self.categories.items()
            if is_staff or not is_restricted
        ]
        return {"categories": listed}

    def answer(self, target, headers):
        self.requests.append((target, headers))
        key, url = headers.get("Api-Key"), urlsplit(target)
        if refusal := self._limited(key) or self.intercept(target):
            return refusal
        path, query = url.path.removeprefix(self.folder), parse_qs(url.query)
        if not url.path.startswith(self.folder) or any(re.fullmatch(each, path) for each in self.absent):
            return 404, "<html>Not here</html>"
        if self.blocks_crawlers and not key:
            return CRAWLER
        if key not in (None, KEY):
            return BAD_KEY
        if self.login_required and not key:
            return (200, {"periods": []}) if path == "/site.json" else NOT_LOGGED_IN
        if path == "/latest.json":
            return self._latest(int(query.get("page", [0])[0]), bool(key))
        if path == "/posts.json":
            return self._feed(int(query.get("before", [0])[0]), bool(key))
        if found := re.fullmatch(r"/t/(\d+)(/posts)?\.json", path):
            return self._withheld(int(found[1]), bool(found[2]), bool(key)) or self._topic(
                int(found[1]), query, bool(key)
            )
        categories = self.site(bool(key))["categories"]
        if path == "/site.json":
            return 200, {"categories": categories[:1] if self.has_lazy_categories else categories}
        if path == "/categories.json":
            return 200, {"category_list": {"categories": categories}}
        if found := re.fullmatch(r"/c/(\d+)/show\.json", path):
            shown = [(200, {"category": each}) for each in categories if each["id"] == int(found[1])]
            return shown[0] if shown else INVALID_ACCESS if int(found[1]) in self.categories else NOT_FOUND
        return NOT_FOUND

    def _limited(self, key):
        now = self.clock.now()
        for name, most, seconds in (("all", 50, 10), ("all", 200, 60), *([("key", 60, 60)] if key else [])):
            if len(times := self._times[name]) >= most and now - times[-most] < seconds:
                self.turned_away += 1
                return 429, "Slow down", {"Retry-After": str(int(times[-most] + seconds - now))}
        for name in ("all", "key") if key else ("all",):
            self._times[name].append(now)
        return None

    def _may_see(self, topic, is_staff):
        is_open = topic["archetype"] == "regular" and not self.categories[topic["category_id"]][1]
        return is_staff or (is_open and not topic.get("deleted_at"))

    def _listable(self, is_staff):
        return [
            topic
            for topic in self.topics.values()
            if topic["archetype"] == "regular" and not topic.get("deleted_at") and self._may_see(topic, is_staff)
        ]

    def _latest(self, page, is_staff):
        if page > self.deepest_page:
            return INVALID_PAGE
        if not page or "topics" not in self._sorted:
            listed = [
                {name: topic[name] for name in ("id", "title", "category_id", "tags") if name in topic}
                | {
                    "posts_count": len(
                        posts := [each for each in self.posts_of(topic["id"]) if each["post_type"] != 4]
                    ),
                    "highest_post_number": max(each["post_number"] for each in posts),
                    "visible": topic.get("visible", True),
                    "bumped_at": topic.get("bumped_at") or max(each["created_at"] for each in posts),
                    "pinned": topic.get("pinned_globally", False),
                }
                for topic in self._listable(is_staff)
                if topic["category_id"] not in self.muted and (is_staff or topic.get("visible", True))
            ]
            self._sorted["topics"] = sorted(listed, key=lambda each: (each["pinned"], each["bumped_at"]), reverse=True)
        topics = self._sorted["topics"][30 * page : 30 * page + 30]
        more = {"more_topics_url": f"/latest?page={page + 1}"} if len(topics) == 30 else {}
        return 200, {"topic_list": {"topics": topics, **more}}

    def _feed(self, before, is_staff):
        if not before or "posts" not in self._sorted:
            posts = [
                post | {"topic_title": topic["title"], "category_id": topic["category_id"], "link_counts": None}
                for topic in self._listable(is_staff)
                if topic.get("visible", True)
                for post in self.posts_of(topic["id"])
            ]
            self._sorted["posts"] = sorted(posts, key=lambda post: -post["id"])
        posts = self._sorted["posts"]
        if self.pages_by_id_window:
            last = before or self.last_id
            window = [post for post in posts if last - 50 < post["id"] <= last and (is_staff or post["post_type"] != 4)]
            return 200, {"latest_posts": sorted(window, key=lambda post: post["created_at"], reverse=True)}
        older = [post for post in posts if post["id"] < (before or 10**9)]
        return 200, {"latest_posts": [post for post in older if post["post_type"] == 1 and not post.get("hidden")][:50]}

    def _withheld(self, number, asks_for_posts, is_staff):
        """Only a topic's own address looks for a permalink, and hides that the topic exists."""
        topic = self.topics.get(number)
        if topic and self._may_see(topic, is_staff):
            return None
        if asks_for_posts:
            return INVALID_ACCESS if topic else NOT_FOUND
        is_deleted = not topic or topic.get("deleted_at")
        if is_deleted and number in self.permalinks:
            return 301, "", {"Location": self.permalinks[number]}
        answer = NOT_FOUND
        if topic and self.has_detailed_404:
            answer = (410, NOT_FOUND[1]) if is_deleted else INVALID_ACCESS
        return (answer[0], "<div>Oops!</div>") if self.has_html_errors else answer

    def _topic(self, number, query, is_staff):
        topic = self.topics[number]
        posts = [post for post in self.posts_of(number) if is_staff or post["post_type"] != 4]
        if "post_ids[]" in query:
            return 200, {"post_stream": {"posts": [post for post in posts if str(post["id"]) in query["post_ids[]"]]}}
        page = int(query.get("page", [1])[0])
        if not (shown := posts[20 * (page - 1) : 20 * page]):
            return 301, "", {"Location": f"{self.folder}/t/slug/{number}.json?page={page - 1}"}
        stream = {} if self.omits_stream else {"stream": [post["id"] for post in posts]}
        size = sum(post["post_type"] != 4 for post in posts)
        return 200, topic | {"posts_count": size, "post_stream": {"posts": shown, **stream}}


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        status, body, *headers = self.forum.answer(self.path.replace("/t/slug/", "/t/"), self.headers)
        content = (body if isinstance(body, str) else json.dumps(body)).encode()
        self.send_response(status)
        for name, value in {"Content-Length": str(len(content)), **(headers[0] if headers else {})}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass
