import io
import re
import zipfile

import pandas as pd
import pyarrow as pa
import pytest

from socroles_core import View
from socroles_core.audience.view import Withheld
from socroles_core.community.judgements import record
from socroles_core.export import results_zip
from tests.builders import analysis_of, community_of, message

THREAD = [
    message("question", "ana", 0, thread_id="t", text="How do I prune this?"),
    message("insult", "rex", 1, thread_id="t", text="You are an idiot."),
    message("both", "rex", 2, thread_id="t", text="Shut up.", moderation="flagged"),
    message("hidden", "ben", 3, thread_id="t", moderation="hidden"),
    message("sneer", "cy", 4, thread_id="t", text="Nice work, Einstein."),
    message("gone", None, 5, thread_id="t", moderation="removed"),
]


def judged(analysis, is_attack, **which):
    entries = analysis.to_read.entries
    for column, value in which.items():
        entries = entries[entries[column] == value]
    for entry in entries.itertuples():
        verdicts = analysis.settings.tone.with_verdict(entry.message_id, entry.text_digest, is_attack)
        analysis = analysis.with_settings({"tone.verdicts": verdicts})
    return analysis


def with_scores(analysis, **scores):
    """As if a model had given them."""
    analysis = analysis.with_settings({"tone.model": "some/model"})
    rows = analysis.community.database().frame("SELECT message_id, row FROM messages").set_index("message_id")["row"]
    found = pa.table({"row": rows[list(scores)].tolist(), "score": pa.array(scores.values(), pa.float32())})
    record(analysis.community, analysis.settings.tone.judge, "1", found)
    return analysis


def listing(analysis):
    return analysis.to_read.entries[["message_id", "score", "raised_by"]].to_numpy().tolist()


def files_of(analysis):
    archive = zipfile.ZipFile(io.BytesIO(results_zip(analysis)))
    return {name: archive.read(name).decode("utf-8-sig") for name in archive.namelist()}


def test_the_more_judges_agree_the_more_urgent_and_new_scores_count_at_once():
    analysis = with_scores(analysis_of(THREAD), question=0.001)
    assert listing(analysis) == [["both", 0.85, "rules, flags"], ["insult", 0.7, "rules"], ["hidden", 0.5, "flags"]]
    analysis = with_scores(analysis, sneer=0.6, insult=0.9)
    assert listing(analysis)[:3] == [
        ["insult", 0.97, "rules, model"],
        ["both", 0.85, "rules, flags"],
        ["sneer", 0.6, "model"],
    ]
    assert (analysis.to_read.read_by_model, analysis.to_read.texts) == (3, 4)


def test_a_score_counts_against_nobody_until_a_verdict_does_in_any_language():
    insults = [message(f"g{n}", "udo", n + 9, thread_id="t", text="Du bist doch nicht ganz dicht.") for n in range(6)]
    analysis = with_scores(analysis_of(THREAD + insults), **{row["message_id"]: 0.99 for row in insults})
    assert analysis.shortlist("attention").entries.empty
    assert judged(analysis, True, member_id="udo").shortlist("attention").entries["member_id"].tolist() == ["udo"]


def test_verdicts_clear_a_flamer_without_a_new_fit_and_can_be_undone(sample):
    flamer, roles = sample.shortlist("attention").entries["member_id"][0], sample.roles
    cleared = judged(sample, False, member_id=flamer)
    assert cleared.classes.named[flamer] not in cleared.classes.harsh
    assert flamer not in cleared.shortlist("attention").entries["member_id"].tolist()
    assert cleared.roles is roles and cleared.activity.history is sample.activity.history
    assert cleared.to_read.entries["member_id"].iloc[-1] == flamer
    assert judged(cleared, None, member_id=flamer).classes.named[flamer] == "Flamer"


def test_an_answer_to_a_cleared_message_counts_as_a_response_again():
    analysis = analysis_of([*THREAD, message("retort", "ana", 9, parent_id="insult", text="That is not kind.")])
    received = [
        view.classes.measures.conduct.at["rex", "replies_received"] for view in (analysis, judged(analysis, False))
    ]
    assert received == [0, 1]


@pytest.mark.parametrize(("now", "stands"), [({}, True), ({"text": None}, True), ({"text": "You moron."}, False)])
def test_a_verdict_stands_until_the_author_edits_the_text(now, stands):
    settings = judged(analysis_of(THREAD), False, message_id="insult").settings
    later = View(community_of([THREAD[0], THREAD[1] | now]), settings)
    assert later.to_read.entries["verdict"].notna().tolist() == [stands]
    assert len(later.attacks) == (not stands)


def test_an_empty_attention_list_says_what_was_checked_and_a_verdict_clears_a_flag():
    analysis = analysis_of(THREAD)
    note = analysis.shortlist("attention").note
    assert "checked 4 of 6 messages" in note and "2 that the rules raised and 3 flagged" in note
    flags = [view.classes.measures.conduct.at["ben", "flagged"] for view in (analysis, judged(analysis, False))]
    assert flags == [1, 0]


def test_flags_show_beside_a_moderator_candidate():
    questions = [message(f"q{n}", f"asker{n}", 100 * n, thread_id=f"t{n}", text="How is it done?") for n in range(9)]
    answers = [
        message(
            f"a{n}", "ben", 100 * n + 1, thread_id=f"t{n}", text="Like this.", moderation="flagged" if n > 6 else None
        )
        for n in range(9)
    ]
    analysis = analysis_of(questions + answers)
    assert "2 messages flagged" in analysis.shortlist("moderators").entries["reason"].item()
    assert "flagged" not in analysis.for_public().shortlist("moderators").entries["reason"].item()


def test_the_file_holds_no_text_and_under_pseudonyms_no_id_or_digest():
    analysis = judged(analysis_of(THREAD), True, message_id="both")
    table = pd.read_csv(io.StringIO(files_of(analysis)["to_read.csv"]), keep_default_na=False)
    assert table.to_numpy().tolist() == [
        ["insult", "rex", 0.7, "rules", ""],
        ["hidden", "ben", 0.5, "flags", ""],
        ["both", "rex", 0.85, "rules, flags", "attack"],
    ]
    masked = files_of(analysis.with_settings({"sharing.pseudonyms": True}))
    assert masked["to_read.csv"].count("\nmessage-") == 3 and "rex" not in masked["to_read.csv"]
    assert analysis.settings.tone.verdicts[0].text_digest not in "".join(masked.values())


def test_the_public_gets_no_list_and_nothing_that_rests_on_flags_scores_or_verdicts():
    public = judged(with_scores(analysis_of(THREAD), sneer=0.9), True).for_public()
    with pytest.raises(Withheld):
        _ = public.to_read
    unflagged = [row | {"moderation": None} for row in THREAD]
    own, plain = files_of(public), files_of(analysis_of(unflagged).for_public())
    assert "to_read.csv" not in own
    for name in (name for name in own if name.endswith(".csv")):
        assert re.sub(r"thread-\w+", "", own[name]) == re.sub(r"thread-\w+", "", plain[name]), name
