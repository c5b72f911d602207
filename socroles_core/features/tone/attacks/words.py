"""The everyday words that hold an insult together, as lists that the rules name."""

from socroles_core.features.tone.attacks.insults import INSULTS

_GRAMMAR = {
    "a": "a|an",
    "not": "not|never|dont|doesnt|didnt|wasnt|wouldnt|isnt",
    "dont": "dont|do not|cant|cannot|can not|didnt|couldnt|wouldnt|havent|have not",
    # Where a clause may end without a mark.
    "end": "$|(and|or|but|who|whos|that|if|because|with|without|for|to|like|as|lol|lmao|haha|dude|man|mate|bro|buddy"
    "|pal|sir|kid|too|then|here|anyway|already|before|now|again|ever|arent|you|i|at|in|on|about|when|so"
    "|honestly|sometimes|@)",
    # Where a clause starts, but for a filler.
    "start": "^ (oh|ok|okay|so|now|just|please|kindly|and|then|well|wow|lol|lmao|haha|hey|yeah|no|god|man|dude|bro"
    "|seriously|honestly|maybe|jesus|ugh|@|why dont you|how about you|you should|you need to|will you"
    "|would you|can you|could you|do us all a (favor|favour) and|do (everyone|yourself|us|me) a (favor|favour) and)*",
    # The same, but not the second verb of a story: "they flicker, then go away".
    "command": "^ !(and|then) <start>",
    "adverb": "really|just|clearly|obviously|truly|honestly|seriously|simply|still|all|both|also|actually|literally"
    "|apparently|evidently|definitely|certainly|probably|always|even|basically|frankly|genuinely|sure|indeed|plainly"
    "|either|officially|easily|fucking|quite|consistently|almost|without [a] (doubt|question)|by far"
    "|hands down|surely|undoubtedly|absolutely|constantly|possibly|once again|in fact",
    "very": "<adverb>|so|such|very|too|that|this|pretty|rather|completely|totally|utterly|absolutely|incredibly"
    "|unbelievably|extremely|hopelessly|painfully|amazingly|remarkably|astonishingly|staggeringly|breathtakingly"
    "|spectacularly|profoundly|terminally|wilfully|willfully|embarrassingly|entirely|thoroughly|plain|downright"
    "|beyond|damn|damned|goddamn|bloody|as|being|nothing but|nothing more than|a bit|a little|a bit of|kind of|kinda"
    "|a special kind of|a special sort of|the definition of|pure",
    "utter": "complete|total|utter|absolute|real|true|massive|huge|big|bigger|biggest|giant|colossal|monumental|little"
    "|fucking|damn|damned|goddamn|bloody|blithering|raging|flaming|certified|firstclass|worldclass|walking|sad|sorry"
    "|lying|old|dirty|lazy|rude|nasty|petty|selfish|entitled|bitter|typical|proper|right|tiny|greatest|worst|dumbest"
    "|brainwashed|lonely|spoiled|spoilt|hysterical|insecure|jealous|greedy|vicious|spiteful|hateful|smallminded|narrowminded"
    "|closeminded|loudmouthed|powerhungry|selfcentered|selfcentred|silly|stubborn|clumsy|sloppy|drooling|babbling"
    "|firstrate|secondrate|thirdrate|gradea|grade a|socalled|insignificant|mediocre|stinking|rotten|sheer",
}

_PEOPLE = {
    "you": "you [guys|people|lot|all|two|folks|and your (kind|ilk|friends|buddies|lot)] [, (sir|madam|my friend"
    "|mate|buddy|pal) ,|sir]|yall",
    "you_are": "youre|<you> <adverb>* (are|were|re|must be|must <adverb> be|have to be|have got to be|remain"
    "|(seem|appear) [to be]|(sound|seem|act|behave|talk|write|argue|think|type) like|sound|(are|keep) getting"
    "|come (across|off) (as|like)"
    "|have [always] been|will (always|forever) be)|youve [always] been|youll (always|forever) be"
    "|(youre|you are) (acting|behaving|talking|sounding) like",
    "member_is": "(@|op|the op|(this|the) (poster|commenter)|the (guy|person) above) <adverb>* (is|must be"
    "|sounds like)",
    "person": "person|man|woman|human|being|guy|boy|girl|kid|child|individual|creature|poster|user|member|commenter"
    "|people|programmer|developer|coder|moderator|mod|admin|contributor",
    "group": "women|men|girls|females|gays|lesbians|homosexuals|blacks|whites|asians|arabs|africans|mexicans|indians"
    "|muslims|jews|christians|hindus|atheists|immigrants|refugees|foreigners|gypsies"
    "|(gay|trans|transgender|black|white|brown|asian|chinese|muslim|jewish|disabled|autistic) (people|men|women|folks)",
    "everyone": "my|our|everyones|everybodys|peoples|all our",
    "low_mind": "rock|rocks|brick|bricks|stump|doorknob|potato|turnip|cabbage|goldfish|houseplant|amoeba"
    "|slug|toaster|monkey|monkeys|chimp|dog|cat|hamster|toddler|toddlers|child|kid|baby|grandma|grandmother"
    "|kindergartner|_ year old|fiveyearold|sixyearold|threeyearold|tenyearold",
    "brain": "brain|brains|braincell|braincells|brain (cell|cells)|neurons|intelligence|common sense",
}

_CONTEMPT = {
    # What a member says, as against what they ship: "your app is garbage" is a complaint about a thing.
    "remark": "answer|answers|post|posts|comment|comments|reply|replies|opinion|opinions|argument|arguments|idea|ideas"
    "|advice|logic|reasoning|take|takes|question|questions|suggestion|suggestions|contribution|contributions|rant"
    "|rants|theory|theories|point|analysis|writing|thoughts|views|explanation|response|statement|remark|remarks"
    "|excuses|attitude|existence|thread|essay|review|reviews|claim|claims|proposal|critique"
    "|criticism|complaints|thinking|solution|solutions|approach|tutorial|guide|two cents|judgement|judgment"
    "|taste|presence",
    "scorned": "pathetic|worthless|useless|laughable|pitiful|disgusting|embarrassing|insufferable|childish",
    "nasty": "<stupid>|<vile>",
    "trait": "(<nasty>|<utter>|<faulty>) [,|and]",
    "fond": "lucky|magnificent|glorious|beautiful|clever|cheeky|brilliant|lovable|poor|crazy|mad|smart|sneaky|bad|kick",
    "praise": "legend|genius|hero|star|champion|champ|beauty|wizard|saint|angel|gem|king|queen|madman|romantic|optimist"
    "|lifesaver|beast|unit|gentleman|scholar|master|pro",
    "any_name": "<name>|<names>|<loose_name>|<loose_names>",
    "dumbest": "dumbest|stupidest|thickest|densest|most <nasty>|least (intelligent|competent)",
    "bright": "bright|smart|intelligent|clever",
    "the_hell": "the (hell|fuck|heck)|tf",
    "a_damn": "a [flying] (damn|shit|fuck|crap|toss)|a rats (ass|arse)|two (shits|fucks)",
    "backside": "ass|arse|asses|butt|backside|asshole",
}

LISTS = INSULTS | _GRAMMAR | _PEOPLE | _CONTEMPT
