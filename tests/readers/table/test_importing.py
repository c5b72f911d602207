import json
from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from socroles_core.community.schema import SCHEMAS
from socroles_core.errors import InputError
from socroles_core.readers.io.files import SourceFile
from socroles_core.readers.table import FIELDS, preview, template_csv
from socroles_core.settings import Reading
from tests.conftest import INPUTS
from tests.readers.table.helpers import file_of, notes, read, values

DAY = datetime(2024, 1, 1)


def test_every_column_of_the_schema_is_read_under_its_own_name():
    rows = {
        "members": ["m1,Ana,2024-01-01,false,true,3,2,5,6"],
        "messages": [
            "p1,m1,2024-01-01,t1,p0,m1,m1;m2,Soil,poll,video,true,Why?,Because,https://example.org/1,1,2,3,"
            "true,false,flagged,a;b"
        ],
        "reactions": ["m1,p1,2024-01-01,poll_vote"],
    }
    community = read(
        {f"{number}.csv": "\n".join([",".join(SCHEMAS[name].names), *rows[name]]) for number, name in enumerate(rows)}
    )
    found = {name: values(community, *schema.names, table=name) for name, schema in SCHEMAS.items()}
    assert found["members"] == [("m1", "Ana", DAY, False, True, 3, 2, 5, 6)]
    assert found["reactions"] == [("m1", "p1", DAY, "poll_vote")]
    assert found["messages"][0][:10] == ("p1", "m1", DAY, "t1", "p0", "m1", ["m1", "m2"], "Soil", "poll", "video")
    assert found["messages"][0][10:17] == (True, "Why?", "Because", "https://example.org/1", 1, 2, 3)
    assert found["messages"][0][17:] == (True, False, "flagged", ["a", "b"])


@pytest.mark.parametrize(
    "header",
    [
        "post_id,topic_id,poster_id,post_time,post_text",  # phpBB
        "post_id,thread_id,user_id,post_date,message",  # XenForo
        "postid,threadid,userid,dateline,pagetext",  # vBulletin
        "id,discussion,userid,created,message",  # Moodle
        "id,discussion_id,user_id,created_at,content",  # Flarum
        "pid,tid,uid,timestamp,content",  # NodeBB
        "comment_ID,comment_post_ID,comment_author,comment_date_gmt,comment_content",  # WordPress
        "id,snippet.videoId,snippet.authorDisplayName,snippet.publishedAt,snippet.textOriginal",
        "id,link_id,author,created_utc,body",
        "tweet_id,conversation_id,screen_name,Date Time,full_text",
        "comment_id,post_id,Posted By,Posted On,Comment",
        "Nr.,Thema,Verfasser,Erstellt am,Nachricht",
        "ID,Sujet,Nom d'utilisateur,Créé le,Contenu",
        "id,Hilo,Usuario,Fecha,Mensaje",
    ],
)
def test_columns_are_known_by_the_names_in_use(header):
    community = read({"export.csv": f"{header}\n1,2,3,1704067200,Hi\n"})
    assert values(community, "message_id", "thread_id", "author_id", "created_at", "text") == [
        ("1", "2", "3", DAY, "Hi")
    ]


def links(header, *rows, **options):
    table = f"date,{header}\n" + "".join(f"2024-01-{day:02},{row}\n" for day, row in enumerate(rows, 1))
    return values(read(table, **options), "thread_id", "parent_id", "recipient_id", "kind")


def test_without_threads_a_message_that_answers_nothing_starts_one():
    assert links("id,by,parent", "1,a,0", "2,b,1", "3,c,-1", "4,d,99") == [
        (None, None, None, "thread"),
        (None, "1", None, "reply"),
        (None, None, None, "thread"),
        (None, "99", None, "reply"),
    ]


def test_zero_is_a_parent_where_a_message_has_that_id():
    assert links("id,by,parent", "0,a,", "1,b,0")[1] == (None, "0", None, "reply")


def test_reply_to_may_hold_members():
    assert links("id,by,reply to", "1,ana,", "2,ben,ana") == [
        (None, None, None, "thread"),
        (None, None, "ana", "reply"),
    ]


def test_kind_stays_unknown_with_threads_or_with_no_links():
    assert links("by,thread", "a,7") == [("7", None, None, None)]
    assert links("by,type", "a,blue") == [(None, None, None, None)]


def test_a_type_that_calls_everything_a_comment_names_no_replies():
    assert [row[3] for row in links("by,thread,type", "a,7,comment", "b,7,comment")] == [None, None]
    assert [row[3] for row in links("by,thread,type", "a,7,Question", "b,7,comment")] == ["thread", "reply"]


def test_a_placeholder_parent_is_not_taken_for_a_guests_id():
    rows = links("id,user_id,name,comment_parent", "1,0,a,0", "2,0,b,0", "3,0,c,1")
    assert rows[2] == (None, "1", None, "reply")


def test_repeated_subjects_name_threads():
    assert [row[0] for row in links("by,subject", "a,Soil", "b,Re: Soil", "c,Roses")] == ["Soil", "Soil", "Roses"]


def test_a_post_id_that_comments_share_is_their_thread():
    assert [row[0] for row in links("by,id,post_id", "a,1,7", "b,2,7", "c,3,8", "d,4,9")] == ["7", "7", "8", "9"]


def test_rounded_message_ids_merge_nothing():
    community = read("id,by,date,parent_id,text\n1.85E+17,a,2024-01-01,,Hi\n1.85E+17,a,2024-01-01,1.85E+17,Ho\n")
    assert sorted(values(community, "text", "parent_id", "kind")) == [("Hi", None, "thread"), ("Ho", None, "reply")]
    assert "rounded" in notes(community)


DISCOURSE = "id,topic_id,post_number,reply_to_post_number,author_id,author_name,created_at,post_type,archetype,is_staff"
PAGES = {
    "page1.csv": f"{DISCOURSE}\n10,5,1,NULL,1,ana,2024-01-01,1,regular,t\n11,5,2,NULL,1,ana,2024-01-02,3,regular,t\n",
    "page2.csv": f"{DISCOURSE}\n12,5,3,1,2,ben,2024-01-03,1,regular,f\n13,5,4,1,1,ana,2024-01-04,4,regular,t\n"
    "14,6,1,NULL,2,ben,2024-01-05,1,private_message,f\n",
}


def test_data_explorer_pages_are_read_as_one():
    community = read(PAGES)
    assert values(community, "message_id", "parent_id") == [("10", None), ("12", "10")]
    assert values(community, "name", "is_staff", table="members") == [("ana", True), ("ben", False)]
    assert community.provenance.skipped == {"private message": 2, "system notice": 1}


def test_private_messages_are_read_when_asked_for():
    assert values(read(PAGES, private_messages=True), "message_id") == ["10", "12", "13", "14"]


def test_private_replies_and_deleted_posts_are_left_out():
    table = "by,date,privatereplyto,deleted_at\na,2024-01-01,0,\nb,2024-01-02,42,\nc,2024-01-03,0,2024-02-01\n"
    assert read(table).provenance.skipped == {"deleted message": 1, "private message": 1}


def test_a_table_of_threads_gives_sections_and_privacy_but_no_messages():
    community = read(
        {
            "posts.csv": "topic_id,user_id,created_at,raw\n5,1,2024-01-01,Hi\n6,1,2024-01-02,Secret\n",
            "topics.csv": "id,title,user_id,created_at,category,archetype\n"
            "5,Roses,1,2024-01-01,Flowers,regular\n6,Psst,1,2024-01-02,,private_message\n",
        }
    )
    assert values(community, "title", "section", "text") == [("Roses", "Flowers", "Hi")]


def test_unnamed_tables_are_told_apart_by_their_columns():
    community = read(
        {
            "a.csv": "post_id,user_id,date,text\n1,7,2024-01-01,Hi\n",
            "b.csv": "id,username,created_at\n7,Ana,2023-01-01\n8,Ben,2023-01-02\n",
            "c.csv": "user_id,post_id,reaction\n8,1,👎\n7,1,Upvote\n",
            "post_likes.csv": "user_id,post_id,created_at\n8,1,2024-01-02\n",
        }
    )
    assert values(community, "author_id") == ["7"]
    assert values(community, "name", table="members") == ["Ana", "Ben"]
    assert set(values(community, "member_id", "kind", table="reactions")) == {
        ("7", "like"),
        ("8", "dislike"),
        ("8", "like"),
    }


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        ("a < b, and 2 * 3", ("a < b, and 2 * 3", "status", None)),
        ("Look https://example.org/a.png, @ben", ("Look, @ben", "photo", ["ben"])),
        ("<blockquote>Idiot</blockquote><p>Be kind</p>", ("Be kind", "status", None)),
        ("[quote=ben]Idiot[/quote]Be [b]kind[/b]", ("Be kind", "status", None)),
        ("<r><QUOTE><s>[quote]</s>Idiot<e>[/quote]</e></QUOTE>Be kind</r>", ("Be kind", "status", None)),
        ("> Idiot\n\nSee [this](https://youtu.be/x)\n```\nkill\n```", ("See this", "video", None)),
    ],
)
def test_text_is_the_authors_own_words(cell, words):
    community = read(f'by,date,text\na,2024-01-01,Hi @al\na,2024-01-02,"{cell}"\na,2024-01-03,**Bye**\n')
    assert values(community, "text", "media", "mentions") == [
        ("Hi @al", "status", ["al"]),
        words,
        ("Bye", "status", None),
    ]


def test_what_a_table_lacks_is_unknown():
    assert values(read("by,date\na,2024-01-01\n"), "text", "media", "likes", "is_personal") == [(None,) * 4]


@pytest.mark.parametrize("rows", [9_999, 10_000])
def test_exactly_ten_thousand_rows_get_a_note(rows):
    assert ("Data Explorer" in notes(read("by,date\n" + "a,2024-01-01\n" * rows))) is (rows == 10_000)


ROWS = ["1,Ana,13/01/2024,,Hi", "1,Anna,03/02/2024,Ben,Ho", "2,Ben,03/02/2024,Ana,Ho", "2,Ben,03/02/2024,Ana,Ho"]


@settings(max_examples=8)
@given(st.permutations(ROWS))
def test_row_order_does_not_count(rows):
    header = "user_id,name,date,reply to,text"
    assert read("\n".join([header, *rows])).digest == read("\n".join([header, *ROWS])).digest


ODD = "Wer,Wann,text,likes\nana,2024-01-01,Hi,3\n"


def test_a_mapping_corrects_the_guess():
    community = read(ODD, map={"author": "wer", "time": "Wann", "likes": ""})
    assert values(community, "author_id", "created_at", "likes") == [("ana", DAY, None)]


def test_a_mapped_author_wins_over_an_id_of_somebody_else():
    table = "user_id,Wer,date\n1,ana,2024-01-01\n1,ben,2024-01-02\n"
    assert values(read(table, map={"author": "Wer"}), "author_id") == ["ana", "ben"]


@pytest.mark.parametrize(
    ("content", "mapping", "cause"),
    [
        (ODD, {}, "the author or the time.*--map author=COLUMN"),
        (ODD, {"writer": "Wer"}, 'no field "writer". The fields are author, created_at'),
        (ODD, {"author": "Who"}, 'no column "Who" for author. The columns are "Wer", "Wann"'),
        ({"users.csv": "id,name\n1,Ana\n"}, {}, "no table of messages came with it"),
        ({"a.csv": template_csv(), "b.csv": "by,text\nana,Hi\n"}, {}, "b.csv: no column for the time"),
    ],
)
def test_what_cannot_be_mapped_is_refused_with_the_choices(content, mapping, cause):
    with pytest.raises(InputError, match=cause):
        read(content, map=mapping)


def test_a_preview_shows_what_is_missing_and_follows_corrections():
    (guessed,) = preview(file_of(ODD), Reading())
    assert (guessed.kind, guessed.missing) == ("messages", ("author", "created_at"))
    assert guessed.mapping == {"text": "text", "likes": "likes"}
    assert guessed.rows.to_dict("records") == [{"Wer": "ana", "Wann": "2024-01-01", "text": "Hi", "likes": "3"}]
    assert preview(file_of(ODD), Reading(map={"author": "Wer"}))[0].missing == ("created_at",)


def test_a_previews_mapping_can_be_given_back_as_settings():
    files = {"posts.csv": template_csv(), "users.csv": "Kürzel,name\nAna,Ana Lind\n"}
    chosen = Reading(map={"members.member_id": "Kürzel"})
    (members,) = preview(file_of(files["users.csv"], "users.csv"), chosen)
    assert members.mapping.keys() <= FIELDS["members"].keys()
    assert values(read(files, map=members.mapping), "name", table="members") == ["Ana Lind", "Ben", "Chidi"]


def test_the_template_opens_as_it_is():
    community = read(template_csv())
    assert {"text", "threads", "replies", "likes", "sections"} <= community.signals
    assert (community.provenance.skipped, community.provenance.notes) == ({}, ())


@pytest.mark.parametrize(("name", "messages", "authors"), [("course-forum", 2529, 426), ("car-forum", 5000, 376)])
def test_real_tables_give_their_counts(shared, name, messages, authors):
    found = values(read(SourceFile.on_disk(shared / "data/tables" / f"{name}.csv")), "author_id")
    assert (len(found), len(set(found))) == (messages, authors)


def test_hard_tables_give_their_expected_results():
    cases = json.loads((INPUTS / "hard/expected.json").read_bytes())
    for path in (INPUTS / "hard").glob("*.csv"):
        expected = cases[path.name]
        if "refused" in expected:
            with pytest.raises(InputError, match=expected["refused"]):
                read(SourceFile.on_disk(path))
            continue
        authors, times = zip(*values(read(SourceFile.on_disk(path)), "author_id", "created_at"), strict=True)
        found = {"messages": len(authors), "active_members": len(set(authors))}
        found |= {"first": f"{times[0]:%Y-%m-%d}", "last": f"{times[-1]:%Y-%m-%d}"}
        assert expected | found == found | expected, path.name


def test_a_like_on_a_profile_post_is_not_given_to_the_forum_post_with_its_id():
    files = {
        "xf_post.csv": "post_id,user_id,post_date,message\n1,7,1700000000,Hello\n2,8,1700000100,Hi\n",
        "xf_reaction_content.csv": "content_type,content_id,reaction_user_id\npost,1,8\nprofile_post,2,7\n",
    }
    community = read(files)
    assert values(community, "message_id", table="reactions") == ["1"]
    assert community.provenance.skipped == {"reaction to something other than a message": 1}
