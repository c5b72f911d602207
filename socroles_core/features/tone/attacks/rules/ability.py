"""Contempt for someone's mind or skill."""

AIMED = {
    "You're useless.": (
        "(<you_are>|<member_is>) <very>* [_ (and|,|or)] <very>* <nasty> (<end>|enough|beyond|af|than) !(me)"
    ),
    "Dear god you are thick.": (
        "(<you_are>|<member_is>) <very>* <faulty> ($|and|as|if|or|arent|lol|dude|mate|kid|bro|at)"
    ),
    "You're dumber than a brick.": (
        "<you_are> <very>* (dumber|stupider|thicker|denser|more <nasty>|less (useful|intelligent)) than"
    ),
    "You're not very bright, are you?": (
        "(youre not|you are not|you arent) <adverb>* (very|too|that|exactly|particularly) <bright>"
    ),
    "You are beyond help.": (
        "<you_are> <very>* (full of (<rubbish>|it|yourself)|beyond (help|hope|saving)|out of your (depth|mind) $|good"
        " for nothing|(whats|what is|everything) wrong with|not worth (my|our|anyones|the) (time|effort|breath)"
        "|not (welcome|wanted) here|unfit to|incapable of (thinking|reading|understanding|learning|basic|rational)"
        "|(embarrassing|humiliating) yourself|talking (<rubbish>|out of your <backside>)|wasting (oxygen|air))"
    ),
    "Are you stupid?": (
        "(are|were) you [born|,] <very>* [<a>|some kind of|some sort of] <trait>* (<name>|<nasty>|dense|thick) <end>"
    ),
    "Are you blind or just stupid?": (
        "<start> are you <very>* (blind|deaf|high|drunk|on (drugs|crack)|mental|slow) ($|or)"
    ),
    "Are you new or just clueless?": (
        "are you ... or [are you] (just|simply|merely|only) <very>* [<a>] (<nasty>|<name>|dense|thick)"
    ),
    "How stupid can you be?": (
        "how <very>* (<nasty>|dense|thick) (are you <end>|(can|could|must) you [possibly] (be|get $)|do you have to be"
        "|you <adverb>* (are|sound|look))"
    ),
    "You have no idea what you're talking about.": (
        "(you|youve) <adverb>* [have|have got|got] <adverb>* (no|zero|not the (slightest|faintest|first))"
        " [fucking|damn] (idea|clue) (what|wtf) [<the_hell>] (youre|you are|your) (talking|doing|saying|on about)"
    ),
    "You haven't the faintest idea what you are on about.": (
        "you <adverb>* <dont> [even] (know|understand|[have|got] (a|any|the _) (clue|idea)) (what|wtf) [<the_hell>]"
        " (youre|you are|your) (talking|on about)"
    ),
    "You clearly don't have a brain.": (
        "you <adverb>* (<dont> (have|got) a|have no|have zero) [fucking|single|damn]"
        " (clue ($|and|at all|whatsoever|do you)|<brain>|talent)"
    ),
    "You can't even spell.": "you <adverb>* (cant|cannot) even (read|spell|think|count|write) $",
    "Learn to read.": (
        "<start> [go] [and] (learn|try learning) [how] to [fucking] (read|spell|think) ($|before|first|you|idiot|moron)"
    ),
    "Get a clue.": "<start> (grow|get|buy|find) [yourself] (a|some) [fucking|damn] (<brain>|clue|life|spine) <end>",
    "You write like a drunk toddler.": (
        "you (write|code|argue|think|type|reason|drive|spell|talk) like <a> [_] (<low_mind>|<name>)"
    ),
    "Pull your head out of your ass.": (
        "(pull|get|take|have|got|with|has) your head [so far] (out of|up) your [own] <backside>"
    ),
    "What the hell is wrong with you?": (
        "what <the_hell> is (wrong|the matter) with you|(whats|what is|wtf is) (wrong|the matter) with you $"
    ),
    "You suck at this.": "you <adverb>* (suck|stink) ($|at|and|so|ass|balls|dude|lol|big)",
    "Shut your mouth, you know nothing.": (
        "<start> [but] you <adverb>* (know|understand) <very>* nothing ($|about|and|at)"
    ),
    "Are you too thick to follow simple instructions?": (
        "(you|youre|your) [are] <very>* [too _ and] too (<stupid>|dense|thick) to"
    ),
    "Thinking isn't your strong suit.": (
        "(thinking|reading|logic|intelligence) <adverb>* (isnt|is not|was never) <adverb>* your (strong|forte|thing)"
    ),
    "You don't even understand the basics, so stop pretending.": (
        "you <adverb>* <dont> even (understand|know|grasp|get) (the basics|basic|the simplest|simple|elementary|what"
        " (youre|you are))"
    ),
    "Quit talking out of your arse.": "(talk|talking|speak|speaking) (out of|out|through) your <backside>",
    "Why post when you're this clueless?": "(when|if) <you_are> <adverb>* (this|that) (<stupid>|dense|thick) $",
}

UNAIMED = {
    "That's the dumbest thing I have ever read.": (
        "<dumbest> (thing|<remark>|<rubbish>) (ive|i have|i) [ever] (read|heard|seen)"
    ),
    "What a stupid reply.": (
        "<start> [what] [<a>|another|yet another] <utter>* <stupid> (answer|post|comment|reply|take|argument) ($|from)"
    ),
    "Nobody cares.": "^ (nobody|no one|noone) (cares|asked|gives <a_damn>) $",
}
