"""Small made-up exports, one for each platform, as file name -> content."""

import json
from xml.sax.saxutils import quoteattr

from socroles_core.readers import collect, read
from socroles_core.settings import Reading

NOON = 1_704_110_400  # 2024-01-01 12:00 UTC


def encoded(content):
    if isinstance(content, bytes):
        return content
    return (content if isinstance(content, str) else json.dumps(content, indent=1)).encode()


def written(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(encoded(content))
    return folder


def opened(tmp_path, files, **settings):
    folder = tmp_path / str(len(list(tmp_path.iterdir()))) / "export"
    return read(written(folder, files), settings=Reading(**settings))


def rows(community, table="messages"):
    """A table as dictionaries by id, with None for what is unknown."""
    found = community.database().table(f"FROM {table}").to_pylist()
    return {row["member_id" if table == "members" else "message_id"]: row for row in found}


def by_text(community):
    return {row["text"]: row for row in rows(community).values()}


def reactions(community):
    return set(community.reactions[["member_id", "message_id", "kind"]].itertuples(index=False, name=None))


def pick(row, *names):
    return tuple(row[name] for name in names)


def lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


def xml(root, *records):
    tags = ("<row " + " ".join(f"{k}={quoteattr(str(v))}" for k, v in record.items()) + " />\n" for record in records)
    return f'<?xml version="1.0" encoding="utf-8"?>\n<{root}>\n{"".join(tags)}</{root}>'


def question(number, **fields):
    return {"Id": number, "PostTypeId": 1, "CreationDate": f"2024-01-{number:02}T10:00:00.000", "Score": 0, **fields}


def comment(number, post, user, text):
    return {"Id": number, "PostId": post, "UserId": user, "Text": text, "CreationDate": f"2024-02-{number:02}T10:00:00"}


def stack_exchange():
    return {
        "Posts.xml": xml(
            "posts",
            question(2, PostTypeId=2, ParentId=1, OwnerUserId=6, Body="<p>Prune.</p><pre>cut()</pre>", Score=-1),
            question(1, OwnerUserId=5, Body="<p>How?</p>", Title="Roses", Tags="<roses><care>", Score=2),
            question(3, PostTypeId=5, OwnerUserId=-1),
            question(4, PostTypeId=2, ParentId=1, OwnerDisplayName="gone", Body="Later"),
        ),
        "Comments.xml": xml("comments", comment(1, 2, 5, "Why?"), comment(2, 2, 6, "@anam: it **helps**")),
        "Users.xml": xml(
            "users",
            {"Id": -1, "DisplayName": "Community"},
            {"Id": 5, "DisplayName": "Ana Maria", "UpVotes": 7, "AccountId": 50, "EmailHash": "secret"},
            {"Id": 6, "DisplayName": "ben@example.org"},
            {"Id": 7, "DisplayName": "Anam"},
        ),
        "Votes.xml": xml(
            "votes", *({"Id": n, "PostId": 1, "VoteTypeId": kind} for n, kind in enumerate([2, 2, 2, 3, 1, 5]))
        ),
        "Badges.xml": xml("badges", {"UserId": 6, "Name": "Constable"}),
        "Tags.xml": xml("tags", {"Id": 1, "TagName": "roses"}),
    }


def post(number, user, **fields):
    return {
        "id": 100 + number,
        "topic_id": 9,
        "post_number": number,
        "post_type": 1,
        "user_id": user,
        "username": f"User{user}",
        "created_at": f"2024-01-{number:02}T10:00:00.000Z",
        "cooked": f"<p>Post {number}</p>",
        "actions_summary": [],
        **fields,
    }


def topic(*posts, **fields):
    return {"post_stream": {"posts": list(posts)}, "id": 9, "title": "Roses", "category_id": 3, **fields}


def discourse():
    link = {"url": "https://forum.example.org/t/other/4", "internal": True}
    poll = {"preloaded_voters": {"a": [{"id": 2, "username": "User2"}], "b": [{"id": 2, "username": "User2"}]}}
    return {
        "topics/9.json": topic(
            post(1, 1, admin=True, actions_summary=[{"id": 2, "count": 4}, {"id": 3, "count": 9}], polls=[poll]),
            post(2, 2, cooked='<p>Ask <a class="mention" href="/u/user1">@user1</a></p>', link_counts=[link]),
            post(3, 1, reply_to_post_number=2),
            post(4, -1, post_type=3),
            post(5, 1, post_type=4),
            post(7, 2, reply_to_post_number=6, reply_to_user={"username": "User1"}),
        ),
        "site.json": {"categories": [{"id": 3, "name": "Garden"}]},
        "latest.json": {
            "users": [{"id": 1, "username": "User1", "created_at": "2020-01-01", "email": "a@example.org"}]
        },
    }


def reddit_comment(own, author, **fields):
    return {
        "id": own,
        "author": author,
        "created_utc": NOON,
        "body": own,
        "link_id": "t3_a",
        "subreddit": "r",
        **fields,
    }


def reddit():
    submission = {"id": "a", "author": "ana", "created_utc": str(NOON), "title": "Q &amp; A", "subreddit": "r"}
    return {
        "RS": lines({**submission, "selftext": "", "url": "https://i.redd.it/x", "score": 5, "num_crossposts": 1}),
        "RC": lines(
            reddit_comment(
                "a", "ben", parent_id="t3_a", score=-2, body="&gt; Q\n\nNo, u/ana", distinguished="moderator"
            ),
            reddit_comment("b", "[deleted]", parent_id="t1_a", body="[deleted]"),
            reddit_comment("c", "AutoModerator", parent_id=11, created_utc=NOON + 0.5),
        ),
    }


def slack_message(second, user, text, **fields):
    return {"type": "message", "user": user, "ts": f"{NOON + second}.000100", "text": text, **fields}


def slack():
    root = f"{NOON}.000100"
    emoji = [
        {"name": "+1", "count": 3, "users": ["U2"]},
        {"name": "tada", "count": 1, "users": ["U2"]},
        {"name": "-1::skin-tone-2", "count": 1, "users": ["U3"]},
    ]
    return {
        "users.json": [
            {
                "id": "U1",
                "name": "ana",
                "is_admin": True,
                "profile": {"email": "a@example.org", "phone": "555-123-4567"},
            },
            {"id": "U2", "name": "ben", "profile": {"display_name": "ben@example.org"}},
        ],
        "channels.json": [{"id": "C1", "name": "général"}],
        "dms.json": [{"id": "D1"}],
        "integration_logs.json": [{"user_id": "U1", "user_name": "ana", "date": str(NOON), "change_type": "added"}],
        "général/2024-01-01.json": [
            slack_message(0, "U1", "*Lunch* &amp; <https://example.org|tea>?", thread_ts=root, reactions=emoji),
            slack_message(1, "U2", "&gt; Lunch\nYes", thread_ts=root, subtype="thread_broadcast"),
            slack_message(2, "U3", "<@U1> look", files=[{"mimetype": "image/png", "url": "https://x/?t=xoxe-1"}]),
            slack_message(3, None, "Built", subtype="bot_message", bot_id="B1", username="ci"),
            slack_message(4, "U3", "joined", subtype="channel_join"),
        ],
        "général/2024-01-02.json": [],
        "D1/2024-01-01.json": [slack_message(0, "U1", "Psst")],
        "__uploads/F1/posts.csv": "author,date,text\neve,2024-01-01,hello\n",
        "__uploads/F2/broken.zip": b"PK\x03\x04 cut",
    }


def discord_message(number, user, content, **fields):
    author = {"id": str(user), "name": f"user{user}", "isBot": False}
    stamp = f"2024-01-01T12:{number:02}:00+02:00"
    return {"id": str(number), "type": "Default", "timestamp": stamp, "content": content, "author": author, **fields}


def discord_channel(*messages, guild="8", **channel):
    channel = {"id": "70", "type": "GuildTextChat", "category": "Text", "name": "general", **channel}
    return {"guild": {"id": guild, "name": "Guild"}, "channel": channel, "messages": list(messages)}


def discord():
    down = {"emoji": {"name": "👎"}, "count": 2, "users": [{"id": "2", "name": "user2"}]}
    moderator = {"id": "2", "name": "user2", "roles": [{"name": "Moderators"}]}
    return {
        "general.json": discord_channel(
            discord_message(1, 1, "Start", reactions=[down], attachments=[{"fileName": "clip.mp4"}]),
            discord_message(2, 2, "Reply", type="Reply", reference={"messageId": "1"}, author=moderator),
            discord_message(3, 456226577798135808, "@user1 chat", mentions=[{"id": "1", "name": "user1"}]),
            discord_message(4, 3, "", type="GuildMemberJoin"),
        ),
        "thread.json": discord_channel(
            discord_message(5, 2, "Inside"), id="1", type="GuildPublicThread", category="general", name="Plans"
        ),
        "direct.json": discord_channel(discord_message(6, 1, "Psst"), guild="0", id="71", type="DirectTextChat"),
    }


def discord_csv():
    return {
        "Guild - Text - general [70].csv": "AuthorID,Author,Date,Content,Attachments,Reactions\n"
        '"185000000000000001","ana#1234","01/02/2024 1:04 PM","Look","https://x.org/a.png?ex=1","👍 (2),👎 (1)"\n'
        '"185000000000000002","ben","01/13/2024 1:05 PM","@ana nice","",""\n'
        '"456226577798135808","Deleted User","01/13/2024 1:06 PM","Bye","",""\n'
        '"185000000000000003","cy","01/13/2024 1:07 PM","Joined the server.","",""\n'
    }


def telegram_message(number, user, text, **fields):
    sender = {"from": f"Name {user}", "from_id": f"user{user}"}
    dates = {"date": "2024-01-01T15:00:00", "date_unixtime": str(NOON)}
    return {"id": number, "type": "message", **dates, **sender, "text": text, **fields}


def telegram():
    marked = [{"type": "mention_name", "text": "Ana", "user_id": 1}, ", run", {"type": "pre", "text": "ls"}]
    down = {
        "emoji": "👎",
        "count": 1,
        "recent": [{"from": "Name 2", "from_id": "user2", "date": "2024-01-01T15:30:00"}],
    }
    messages = [
        telegram_message(1, 1, "", type="service", action="topic_created", title="Help"),
        telegram_message(2, 1, "Ask", reply_to_message_id=1, photo="photos/1.jpg", reactions=[down]),
        telegram_message(3, 2, "Answer", reply_to_message_id=2, from_id=2),
        telegram_message(4, 2, marked),
        telegram_message(5, 2, "Another's words", forwarded_from="News"),
        telegram_message(6, 3, "Gone", **{"from": None}),
    ]
    return {"result.json": {"name": "Club", "type": "public_supergroup", "id": 7, "messages": messages}}


def utterance(own, speaker, **fields):
    known = {"conversation_id": "a", "reply-to": None, "timestamp": NOON, "text": own, "meta": {}}
    return {"id": own, "speaker": speaker, **known, **fields}


def convokit():
    answer = {"reply-to": "a", "meta": {"score": 3, "subreddit": "r", "toxicity": float("nan")}, "text": "NaN"}
    return {
        "utterances.jsonl": lines(
            utterance("a", "ana@example.org"), utterance("b", "[deleted]", **answer), utterance("c", "cy", timestamp=2)
        ),
        "conversations.json": {"a": {"meta": {"title": "Roses"}}},
        "speakers.json": {"cy": {"meta": {}}},
    }


def letter(own, sender="Ana <ana@example.org>", body="Hello", **headers):
    headers = {"From": sender, "Date": "Mon, 1 Jan 2024 12:00:00 +0000", "Subject": own, **headers}
    head = "".join(f"{name.replace('_', '-')}: {value}\n" for name, value in headers.items() if value)
    return f"From someone Fri Jan  5 00:00:00 2024\n{head}Message-ID: <{own}@example.org>\n\n{body}\n\n"


def mail():
    answer = "On Monday, 1 January, Ana\n<ana@example.org> wrote:\n> When?\n\nIn March.\n-- \nBen, +1 555 123 4567"
    return {
        "2024-January.txt": letter(
            "a", body="When?\n\nFrom what I read, in spring.", List_Id="Roses <roses.example.org>"
        )
        + letter("b", "ben at example.org (Ben)", answer, In_Reply_To="<a@example.org>")
        + letter("c", "ANA@example.org", "Thanks", References="<a@example.org>\n <b@example.org>")
    }


PLATFORMS = [stack_exchange, discourse, reddit, slack, discord, discord_csv, telegram, convokit, mail]


def updated(tmp_path, earlier, newer, **settings):
    """What the newer files make of a community that was read from the earlier ones with the settings."""
    saved = opened(tmp_path, earlier, **settings)
    return collect(written(tmp_path / str(len(list(tmp_path.iterdir()))) / "export", newer)).update_of(saved)


def notes(community):
    return " ".join(note.text for note in community.provenance.notes)
