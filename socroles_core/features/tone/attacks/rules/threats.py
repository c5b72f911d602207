"""Threats, and wishes of harm. They are too rare to turn up in the labelled messages, and too grave to leave out."""

AIMED = {
    "I will hurt you.": (
        "(i will|ill|im going to|i am going to|im gonna|i am gonna|we will) <adverb>* [find you and|come and]"
        " ((kill|murder|strangle|hurt|destroy|punch|stab|shoot|end|ruin) you ($|and|if|for|myself|<any_name>)"
        "|hunt you down|beat (you (up|senseless)|the _ out of you)|make you (regret|pay for this|suffer|sorry)"
        "|make your life [a living] hell|(break|smash|kick|bash|punch|rip) your [fucking]"
        " (legs|neck|face|teeth|head|skull|<backside>))"
    ),
    "I hope you die in a fire.": (
        "(hope|wish) you [would] (die|choke|rot|(burn|suffer|drown) (in|$)|get (cancer|hit by|run over|banned|fired)"
        "|were dead|were never born|drop dead)"
    ),
    "kill yourself": (
        "<start> [go] (kill|hang|neck) yourself ($|already|you|<any_name>)|^ kys $|<start> [go] die (in a|already)"
        "|go die $"
    ),
}
