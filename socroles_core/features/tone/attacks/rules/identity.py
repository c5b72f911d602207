"""Contempt for people for what they are. Each rule starts its clause, so reporting or denying it does not count."""

AIMED = {
    "Immigrants are parasites.": (
        "<start> [all|these|those] [the] <group> <adverb>* are <very>* [<a> (bunch|pack) of] <trait>*"
        " (<nasty>|<names>|scum|filth|trash|vermin|parasites|animals|subhuman) ($|and)"
    ),
    "I hate women.": "<start> i <adverb>* (hate|despise|detest|loathe) [all] [the] <group> ($|and|so much)",
    "All Jews should be killed.": (
        "<start> [all] <group> (should|must|deserve to|ought to) [all] (die|be (killed|shot|gassed|exterminated))"
        "|<start> (kill all|gas|death to) [all] [the] <group> $"
    ),
}
