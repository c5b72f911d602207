"""Telling someone to be quiet or be gone, and cursing them."""

AIMED = {
    "Shut up.": (
        "(<start>|(down|yourself|favor|favour|away|it|manual|docs) and) (shut [<the_hell>] up|stfu|gtfo)"
        " !(and take my|about (it|the)|the|warnings|compiler)"
    ),
    "Piss off back to whatever hole you came from.": (
        "(<start>|and|so|or|just|can) (fuck|piss|bugger|sod|naff) [right|<the_hell>] off"
        " (<end>|back|out|please|<any_name>)"
    ),
    "Grow up.": (
        "<command> (get lost|go away|buzz off|get stuffed|get bent|get fucked|drop dead|bite me|eat shit|grow"
        " [<the_hell>] up|take a hike|up yours|go pound sand|cry more|cry harder|rtfm <any_name>)"
        " ($|and|you|already|<any_name>|@)"
    ),
    "Fuck you.": (
        "(<start>|and|so) (fuck|screw|damn) (you|yourself) ($|and|too|all|for|<any_name>|@)|go (fuck|screw) yourself"
    ),
    "Get the hell out.": "<start> get <the_hell> (out|off) !(of (that|there|his|her|their))",
    "Crawl back under your rock.": (
        "(crawl|go|slither) back (under|to|into) (your|the|whatever) (rock|bridge|hole|cave|basement|sewer)"
    ),
    "Go back to kindergarten.": (
        "<start> go back to (kindergarten|school|preschool|(grade|primary|elementary) school|where you came from)"
    ),
    "Go jump in a lake.": (
        "go (cry|whine|troll|bother|annoy) (to|somewhere|someone|elsewhere|in|about)|go play in traffic"
        "|go jump (off|in) a"
    ),
    "Go home little troll.": "(<start>|and) (get lost|go away|go home|get out|grow up) [you] [_] (<name>|<jibe>) $",
    "To hell with you.": "<start> (to hell with you|spare (us|me) your)",
}
