"""A real forum's topics, put into Discourse's tables, must read as they do from JSON."""

import json
import zipfile

from socroles_core import analyze, write_results
from tests.readers.backups.forums import DISCOURSE_SCHEMA, discourse_backup
from tests.readers.exports import pick, rows

POST = """id user_id topic_id post_number cooked created_at reply_to_post_number reply_to_user_id post_type hidden
    action_code like_count"""
ESCAPES = str.maketrans({"\\": r"\\", "\n": r"\n", "\r": r"\r", "\t": r"\t"})


def copy(table, columns, records):
    def cell(value):
        return r"\N" if value is None else str(value).translate(ESCAPES)

    lines = ("\t".join(cell(record.get(column)) for column in columns.split()) + "\n" for record in records)
    return f"COPY {table} ({', '.join(columns.split())}) FROM stdin;\n{''.join(lines)}\\.\n"


def as_tables(archive):
    with zipfile.ZipFile(archive) as files:
        topics = [json.loads(files.read(name)) for name in files.namelist()]
    posts = [post for topic in topics for post in topic["post_stream"]["posts"]]
    users = {post["username"]: post | {"id": post["user_id"]} for post in posts}
    for post in posts:
        if name := post.get("reply_to_user", {}).get("username"):  # JSON gives no id for one whose posts are all gone
            unseen = {"id": 10**6 + len(users), "username": name, "admin": False, "trust_level": 0}
            post["reply_to_user_id"] = users.setdefault(name, unseen)["id"]
        post["like_count"] = sum(action.get("count", 0) for action in post["actions_summary"] if action["id"] == 2)
    categories = [{"id": number, "name": f"Category {number}"} for number in {each["category_id"] for each in topics}]
    solved = [post | {"answer_post_id": post["id"]} for post in posts if post["accepted_answer"]]
    return "".join(
        [
            DISCOURSE_SCHEMA,
            copy("posts", POST, posts),
            copy("topics", "id title created_at user_id category_id visible closed archetype slug", topics),
            copy("users", "id username admin moderator trust_level", users.values()),
            copy("categories", "id name", categories),
            copy("discourse_solved_solved_topics", "topic_id answer_post_id", solved),
            copy("polls", "post_id", [{"post_id": post["id"]} for post in posts if post.get("polls")]),
        ]
    )


def test_a_backup_gives_what_the_topics_json_gives(shared, real, postgres, tmp_path):
    dump = postgres(as_tables(shared / "data/discourse/urho3d.zip"))("--schema=public", "--no-owner", "--no-privileges")
    (tmp_path / "urho3d.tar.gz").write_bytes(discourse_backup(dump))
    from_backup, from_json = analyze(tmp_path / "urho3d.tar.gz"), real("discourse/urho3d.zip")

    def messages(analysis):
        fields = "author_id created_at thread_id parent_id kind section text media likes is_accepted moderation"
        ids = {(row["name"] or key).lower(): key for key, row in rows(analysis.community, "members").items()}
        return {  # a mention may be saved as an id or as a name
            key: (*pick(row, *fields.split()), [ids.get(name.lower(), name.lower()) for name in row["mentions"] or ()])
            for key, row in rows(analysis.community).items()
        }

    def ties(analysis):
        table = analysis.graph.table()
        ends = (analysis.directory.names(table[end]) for end in ("source", "target"))
        return sorted((*sorted(pair), strength) for *pair, strength in zip(*ends, table["strength"], strict=True))

    def health(analysis, folder):
        write_results(analysis, folder)
        return (folder / "health.csv").read_text()

    assert len(messages(from_backup)) == 36_898
    assert messages(from_backup) == messages(from_json)
    assert ties(from_backup) == ties(from_json)
    assert health(from_backup, tmp_path / "backup") == health(from_json, tmp_path / "json")
