"""Large exports of real text: a small public export many times over, each copy with ids and members of its own.

The data folder holds the exports under the names below; docs/performance.md says where each is from.
"""

import bz2
import csv
import json
import re
import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import partial
from itertools import count, cycle, islice
from math import ceil
from pathlib import Path
from typing import Any

DISCOURSE = "discourse/urho3d.zip"
STACK_EXCHANGE = "stackexchange/quantumcomputing.zip"
REDDIT = "reddit/2006"
SLACK = "slack/houstondatavis.zip"
CHAT = "chat/slack-help.csv"
MAIL = "mbox/r-devel-2004.zip"
APART = 1_000_000  # between the numeric ids of two copies


def discourse(data: Path, out: Path, messages: int) -> None:
    topics = [json.loads(content) for content in _files(data / DISCOURSE).values()]
    out.mkdir()
    for copy in range(ceil(messages / sum(len(topic["post_stream"]["posts"]) for topic in topics))):
        for number, topic in enumerate(topics):
            (out / f"{copy}-{number}.json").write_text(json.dumps(_renumbered(topic, copy)))


def html_table(data: Path, out: Path, messages: int) -> None:
    """Discourse's posts as rows of a CSV, with their HTML."""
    topics = map(json.loads, _files(data / DISCOURSE).values())
    posts = [post for topic in topics for post in topic["post_stream"]["posts"]]
    rows = (
        (f"{copy}-{post['id']}", f"{copy}-{post['topic_id']}", f"{post['username']}-{copy}", post["created_at"], text)
        for copy in count()
        for post in posts
        if (text := post["cooked"])
    )
    out.mkdir()
    with (out / "messages.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["message_id", "thread_id", "author", "created_at", "text"])
        writer.writerows(islice(rows, messages))


def stack_exchange(data: Path, out: Path, messages: int) -> None:
    rows = {name: re.findall(rb"<row .*/>", content) for name, content in _files(data / STACK_EXCHANGE).items()}
    ids = re.compile(rb' (?:Parent|AcceptedAnswer|OwnerUser|User|Post|Account)?Id="(?=\d)')
    out.mkdir()
    for name, own in rows.items():
        root, body = name.removesuffix(".xml").lower().encode(), b"\n".join(own)
        with (out / name).open("wb") as file:
            file.write(b'<?xml version="1.0" encoding="utf-8"?>\n<%s>\n' % root)
            for copy in range(ceil(messages / (len(rows["Posts.xml"]) + len(rows["Comments.xml"])))):
                file.write(ids.sub(rb"\g<0>%d" % (1000 + copy), body) + b"\n")
            file.write(b"</%s>\n" % root)


def reddit(data: Path, out: Path, messages: int) -> None:
    months = {path.stem: bz2.decompress(path.read_bytes()) for path in sorted((data / REDDIT).glob("*.bz2"))}
    ids = re.compile(rb'"(?:id|link_id|parent_id|author)": ?"(?:t\d_)?(?!\[deleted)')
    out.mkdir()
    for name, lines in months.items():
        with (out / f"{name}.jsonl").open("wb") as file:
            for copy in range(ceil(messages / sum(month.count(b"\n") for month in months.values()))):
                file.write(ids.sub(rb"\g<0>%dz" % copy, lines))


def slack(data: Path, out: Path, messages: int) -> None:
    """Each copy has channels of its own, and so a day's file stays as small as it was."""
    files = {name: content.decode() for name, content in _files(data / SLACK).items()}
    days = {name: text for name, text in files.items() if "/" in name}
    spoken = sum("subtype" not in message for text in days.values() for message in json.loads(text))
    lists: dict[str, list[Any]] = {"users.json": [], "channels.json": []}
    for copy in range(ceil(messages / spoken)):
        renamed = partial(re.compile(r"\b[UC][01][0-9A-Z]{7}\b").sub, rf"\g<0>X{copy}")
        for name, entries in lists.items():
            entries += [each | {"name": f"{each['name']}-{copy}"} for each in json.loads(renamed(files[name]))]
        for name, text in days.items():
            path = out / name.replace("/", f"-{copy}/")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(renamed(text), encoding="utf-8")
    for name, entries in lists.items():
        (out / name).write_text(json.dumps(entries))


def zipped_slack(data: Path, out: Path, messages: int) -> None:
    """As Slack hands it out."""
    with tempfile.TemporaryDirectory(dir=out.parent) as folder:
        slack(data, Path(folder), messages)
        shutil.make_archive(str(out / "export"), "zip", folder)


def telegram(data: Path, out: Path, messages: int) -> None:
    """One group, with the words of a Slack help channel, since no large Telegram export is public."""
    with (data / CHAT).open(encoding="utf-8", newline="") as file:
        chat = list(csv.DictReader(file))
    members = {name: number for number, name in enumerate(dict.fromkeys(row["author"] for row in chat))}

    def message(number: int, row: dict[str, str]) -> dict[str, Any]:
        copy, time = number // len(chat), 1_500_000_000 + 300 * number
        dates = {"date": f"{datetime.fromtimestamp(time, UTC):%Y-%m-%dT%H:%M:%S}", "date_unixtime": str(time)}
        sender = {"from": f"{row['author']} {copy}", "from_id": f"user{members[row['author']] + copy * APART}"}
        words = {"text": row["text"], "text_entities": [{"type": "plain", "text": row["text"]}]}
        reply = {"reply_to_message_id": number - 1} if number % 3 else {}
        return {"id": number, "type": "message", **dates, **sender, **reply, **words}

    group = {"name": "Help", "type": "public_supergroup", "id": 1}
    out.mkdir()
    (out / "result.json").write_text(
        json.dumps(group | {"messages": list(map(message, range(messages), cycle(chat)))}, indent=1)
    )


def mail(data: Path, out: Path, messages: int) -> None:
    """One mbox."""
    year = b"\n".join(_files(data / MAIL).values())
    own = re.compile(rb"\b(?:user|Person )(?=\d)|^Subject: .*", re.MULTILINE)
    out.mkdir()
    with (out / "list.mbox").open("wb") as file:
        for copy in range(ceil(messages / year.count(b"\nMessage-ID:"))):
            file.write(own.sub(rb"\g<0>%d" % (1000 + copy), year) + b"\n")


def _files(archive: Path) -> dict[str, bytes]:
    with zipfile.ZipFile(archive) as opened:
        return {name: opened.read(name) for name in sorted(opened.namelist()) if not name.endswith("/")}


def _renumbered(value: Any, copy: int) -> Any:
    """A Discourse topic with other ids and user names."""

    def fields(of: dict[str, Any]) -> Iterator[tuple[str, Any]]:
        for key, inner in of.items():
            if key in ("id", "topic_id", "user_id") and type(inner) is int and inner > 0:
                yield key, inner + copy * APART
            elif key == "stream":
                yield key, [number + copy * APART for number in inner]
            elif key == "username" and inner:
                yield key, f"{inner}-{copy}"
            else:
                yield key, inner if key == "actions_summary" else _renumbered(inner, copy)

    if isinstance(value, list):
        return [_renumbered(each, copy) for each in value]
    return dict(fields(value)) if isinstance(value, dict) else value
