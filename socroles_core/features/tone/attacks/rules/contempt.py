"""Contempt for a person and for what they say."""

AIMED = {
    "Your so-called solution is idiotic.": (
        "your <trait>* [_] <remark> [here|above|so far] <adverb>* (is|are|was|were|reads like|sounds) <very>* [<a>]"
        " [complete|total|utter|absolute|hot|steaming] [(pile|load|heap|piece|bunch) of|the (usual|same)] [<nasty>]"
        " (<stupid>|<scorned>|<rubbish>|<a> (joke|disgrace|embarrassment|waste of [<everyone>] (time|space|oxygen))"
        "|worth [less than] nothing) ($|and|as|like|just|at best|from|lol|beyond)"
    ),
    "I am sick of your stupid questions.": (
        "your <utter>* <nasty> [,] <trait>* (<remark>|<rubbish>|face|mouth|<backside>|self|life|head|<brain>|whining"
        "|little)"
    ),
    "I'm tired of your bullshit.": (
        "your (sheer|utter|own|total|constant|endless|usual|blatant|staggering)*"
        " (stupidity|idiocy|incompetence|cluelessness|ineptitude|drivel|bullshit|whining) !(detector|meter)"
    ),
    "Your stupidity is astonishing.": "your <utter>* <folly> (is|knows|never|shows|astounds|amazes|has)",
    "Take your nonsense elsewhere, buffoon.": (
        "(of|with|us|keep|take|enough|more) [all] your <trait>* (<rubbish>|<folly>)"
        " ($|to yourself|elsewhere|somewhere|and|here)"
    ),
    "More drivel from you.": "(<rubbish>|<nasty> <remark>) (from you|of yours|you (post|write|spew|spout|keep))",
    "I don't give a damn what you think.": "i <adverb>* dont give <a_damn> (what you|about (you|your))",
    "You disgust me.": (
        "you <adverb>* (make me (sick|puke|vomit|want to (puke|vomit))|disgust me|sicken me|dont belong here)"
    ),
    "You should be ashamed of yourself.": "you (should|ought to) be (ashamed|embarrassed)",
    "You are not wanted.": (
        "(youre not|you are not|you arent) (wanted|welcome|needed here) ($|here|in this)"
        "|(youre not|you are not|you arent) worth"
    ),
    "You deserve every bad thing that happens to you.": (
        "you deserve (every bad|to (suffer|be (banned|miserable|alone)|fail|rot)|nothing but)"
    ),
    "You talk rubbish.": "<start> you <adverb>* (talk|spout|spew|post|write|speak) <very>* <utter>* <rubbish>",
}
