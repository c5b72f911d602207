"""Calling someone a name."""

AIMED = {
    "OP is a moron.": (
        "(<you_are>|<member_is>) <very>* [<a>|the|one|another|some|one of (the|those)] [(bunch|pack|pair) of] <very>*"
        " <trait>* (<name>|<names>) !(like me|like myself)"
    ),
    "@pat you're an insufferable know-it-all": (
        "(<you_are>|<member_is>) <very>* (<a>|the|another) <trait>* (_|_ _) <name> <end>"
    ),
    "You're a joke.": (
        "(<you_are>|<member_is>) <very>* (<a>|one|another|the <trait>) <trait>* (<loose_name>|<blight>) <end>"
        " !(like me|me)"
    ),
    "@bob is a clueless troll": (
        "(<you_are>|<member_is>) <very>* (<a>|the|one|another) <very>* <trait>* <nasty> !<praise>"
    ),
    "You are a horrible human being.": (
        "(<you_are>|<member_is>) <very>* (<a>|the) <trait>* (terrible|horrible|awful|sad|nasty|evil|sick|rotten|worst)"
        " [little] (<person>|excuse|kind of)"
    ),
    "your a moron": "your <very>* <a> <trait>* (<name>|<loose_name>|<blight>) <end>",
    "Quit whining, you crybaby.": (
        "~(thank|for|to|of|with|give|gives|can|do|did|will|would|that|than) you [<utter>|<nasty>] <trait>*"
        " (<name>|<names>) !(yourself|me|the|a|an|it|them|people|around|with)"
    ),
    "You retard.": "(<start>|(up|off|out|it|this|that|yourself|wrong)) you <trait>* (<loose_name>|<loose_names>) $",
    "You stuuupid clown": (
        "~(give|gives|gave|show|send|sent|get|gets|tell) you <trait>+ (<loose_name>|<blight>|fuck|shit) <end>"
        "|you <trait>* <nasty> <trait>* (<loose_names>|<person>) <end>"
    ),
    "You absolute muppet.": "^ you <utter>* (<nasty>|absolute|utter) [,] <trait>* !([_] <praise>) (_|_ of _|_ _) $",
    "Fools like you never learn.": (
        "(<any_name>|<nasty> <person>|<rubbish>) [,] [just] (like|such as) (you|yourself)"
        " !(said|say|suggested|mentioned|described|did|get|see|would|might)"
    ),
    "Stop being such a jerk.": (
        "(stop|quit) (being|acting like|behaving like) <very>* [<a>] <trait>* (<name>|<loose_name>|<nasty>|dense|baby)"
        " <end>"
    ),
    "Don't be so bloody stupid.": "^ (dont|do not) be <very>* [<a>] <trait>* (<name>|<stupid>|dense) ($|and|about)",
    "Nice try, dipshit.": (
        "^ (hey|listen|listen up|listen here|look|look here|ok|okay|sure|nice try|wrong again|bye|thanks) [,] <trait>*"
        " <name> $"
    ),
    "That makes you a liar.": "(makes|making|made) (you|yourself) (<a>|the) <trait>* <name> <end>",
    "@tom is just a bitter old fraud": (
        "(<you_are>|<member_is>) <very>* (<a>|the|another) <trait>* !<fond> _ <jibe> <end>"
    ),
    "You, sir, are an ass.": "(<you_are>|<member_is>) <very>* [<a>] <utter>* <jibe> !(hunter|magnet|like me)",
    "Get lost, loser.": "~(idiot|moron|fool|liar) , <trait>* <name> .",
    "Are you a professional idiot?": "(are|were) you [born] <very>* <a> _ [_] <name> $",
    "I take you for a fool.": "(take|consider|call|calling|find) you [for] [<a>] <trait>* (<name>|<stupid>) !(either)",
    "You're making yourself look stupid.": (
        "(making|make) yourself (look|sound) [even] [more] [like <a>] <trait>* (<name>|<stupid>|clown|foolish)"
    ),
    "Hey jerks, read the rules.": "^ (hey|listen) [,] <trait>* (<names>|<jibe>|jerks|clowns) ($|that|who)",
    "You lying piece of garbage.": (
        "^ you !(<fond>|are|were|mean|said|say|need|want|use|have|got|can|could|the|a|an|my|and|or) _ <trait>*"
        " (<jibe>|<trait>+ <loose_name>) $"
    ),
    "Piss off, troll.": (
        "(you|your|youre|it|that|this|again|up|down|off|away|no|yes|ok|sure|please|wrong|try|here|there|yourself|read"
        "|help|time|nothing|life|grip|lost|out|home) [_|, _] , <trait>* (<jibe>|snowflake|freak|dummy|noob"
        "|peasant|tool|dick|pig) ."
    ),
}

UNAIMED = {
    "Idiot.": "<start> [what|such] [<a>] <trait>* <name> $",
    "lol what a clown": (
        "<start> (what|such) <a> <trait>* (troll|clown|jerk|tool|muppet|ass|dick|creep|bitch|twit|<nasty> <person>) $"
    ),
    "Says the idiot.": "^ says the <trait>* (<name>|<jibe>)",
}

STRAY = {
    "Your mother raised an imbecile.": "~(to|cant|dont) <name> !(you|yourself|around|proof|the|guide)",
}
