import re

import duckdb

from socroles_core.readers import read
from socroles_core.readers.guides import EXPORT_GUIDES
from tests.readers.exports import pick, reactions, rows

# The columns of Discourse's tables that the queries use. Topic 2 is private, and topic 3 is in a staff category.
FORUM = """
CREATE TABLE users AS FROM (VALUES (1, 'ana', true, false), (2, 'ben', false, false)) _(id, username, admin, moderator);
CREATE TABLE categories AS FROM (VALUES (1, 'Garden', false), (2, 'Staff', true)) _(id, name, read_restricted);
CREATE TABLE topics AS SELECT *, 'Roses' AS title, NULL::TIMESTAMP AS deleted_at
FROM (VALUES (1, 1, 'regular'), (2, NULL, 'private_message'), (3, 2, 'regular')) _(id, category_id, archetype);
CREATE TABLE posts AS
SELECT *, TIMESTAMP '2024-01-01' + to_hours(id) AS created_at, '[quote]Theirs[/quote] **Mine**' AS raw,
       NULL AS action_code, 1 AS like_count, false AS hidden, false AS user_deleted,
       CASE WHEN id = 13 THEN now() END AS deleted_at
FROM (VALUES (10, 1, 1, 1, NULL, 1), (11, 2, 1, 2, 1, 1), (12, 1, 1, 3, NULL, 4), (13, 2, 1, 4, NULL, 1),
             (14, 1, 2, 1, NULL, 1), (15, 1, 3, 1, NULL, 1), (16, 1, 1, 5, 2, 2))
     _(id, user_id, topic_id, post_number, reply_to_post_number, post_type);
CREATE TABLE post_actions AS SELECT *, TIMESTAMP '2024-02-01' AS created_at, NULL::TIMESTAMP AS deleted_at
FROM (VALUES (1, 2, 10, 2), (2, 1, 11, 3), (3, 2, 14, 2)) _(id, user_id, post_id, post_action_type_id);
"""


def test_the_discourse_queries_give_pages_that_open_with_no_options(tmp_path):
    forum = duckdb.connect()
    forum.execute(FORUM)
    posts, likes = re.findall(r"```sql\n(.*?)```", EXPORT_GUIDES["Discourse"], re.DOTALL)
    for name, query, page in [("posts", posts, 0), ("posts", posts, 1), ("likes", likes, 0)]:
        paged = query.replace("10000", "2").replace(":page", str(page))
        forum.sql(paged).write_csv(str(tmp_path / f"{name}-{page}.csv"))
    community = read(tmp_path)
    assert {key: pick(row, "author_id", "parent_id", "kind", "text") for key, row in rows(community).items()} == {
        "10": ("1", None, "thread", "Mine"),
        "11": ("2", "10", "reply", "Mine"),
        "16": ("1", "11", "reply", "Mine"),
    }
    assert reactions(community) == {("2", "10", "like")}
    assert pick(rows(community, "members")["1"], "name", "is_staff") == ("ana", True)
