"""The small, frequent words that give a language away. Greetings and thanks stand in for them in short messages."""

ENGLISH = """
    the and you your yours yourself you're youre you've you'll you'd it it's its this that that's thats these those
    with without from have haven't hasn't are aren't isn't wasn't were weren't be been being not don't dont doesn't
    doesnt didn't didnt does did can can't cant cannot could couldn't would wouldn't should shouldn't won't they their
    them they're there there's what what's which who why how when where while because if than then about into out up
    off our she his i'm i've i'll i'd we're we've let's some any anyone anything nobody nothing something someone
    everyone only very much many more most other another such just still again never always here now too both each
    after before through same get got know think need use using used try make see work works working like one two new
    thanks thank thx please yes yeah yep nope hello right really maybe sure done agreed fixed good great well
    already currently actually probably usually instead almost enough every own else between against since though
    however yet ever makes made says said going doing trying seems looks read write find look time people thing things
    way years next first last who's he's welcome
"""

# English, but as much at home in another language: they support a verdict and cannot carry it.
SHARED = """
    a i an in is no me so to do on of or as at by we he my us am for was all but had her him will also over go has
    ok okay hi hey sorry lol
"""

# None is an everyday English word.
FOREIGN = {
    "German": """
        der das und ist nicht ich du sie wir ihr ein eine einen einem einer dem zu mit auf für von aus bei nach auch
        aber oder wenn dass daß wie wer noch nur schon sehr sind bist habe haben hast wird werden kann mir mich dir dich
        sich mein meine dein deine kein keine hier jetzt doch mal alles dieser diese dieses zum zur vom nein ja danke
        dank vielen bitte hallo guten gute guter gut genau stimmt leider gerne viel nichts geht gibt wieder klasse
    """,
    "Spanish": """
        el la los las un una unos de del que qué y es en por para con pero más muy como cómo está esta este esto eso
        estoy eres lo le se su sus mi tu te al hay tengo tiene también cuando donde porque todo todos nada ya sí si
        gracias muchas hola bueno buena buenas buenos bien saludos claro vale perfecto excelente amigo
    """,
    "French": """
        les des une et est je il elle nous vous ils ne pas qui dans sur avec mais ou où ce cette ces au aux à ça c'est
        j'ai n'est qu'il très suis sont être fait tout aussi votre mon moi quel quelle merci bonjour salut oui beaucoup
        d'accord bon bonne
    """,
    "Dutch": """
        het een ik jij niet dat dit voor zijn maar ook wat naar bij heb heeft nog wel geen deze uit dan hoe zo er jullie
        bedankt dankjewel goed nee graag
    """,
    "Portuguese": "não uma um os da dos em é você eu ele isso muito mas meu seu foi são tem obrigado obrigada olá bom",
    "Italian": "di che è sono gli della nel questo anche più molto ho sei cosa perché tutto grazie ciao buongiorno",
    "Nordic": "och og att är jag jeg det ikke inte på som för med til har av af vi tack takk tak hej",
    "Slavic": "nie się jest że jak na czy ale tego jsem ako nije sam za od ze dziękuję dzięki děkuji hvala",
    "Turkish": "bir bu ve için çok ama değil teşekkürler merhaba evet",
    "Finnish": "ei että mutta ovat minä sinä tämä kiitos",
    "Hungarian": "az és hogy nem egy köszönöm",
    "Romanian": "și şi nu cu pentru sunt mulțumesc",
    "Indonesian": "yang tidak ini itu saya untuk dengan ada terima kasih",
}

# In the English lexicon, and yet everyday words elsewhere, most with another meaning.
FALSE_FRIENDS = """
    die war gift hell bad fast brave super top prima pain sin chance grave rape ass fit lame pardon bitter mild
    original natural ideal genial fatal horrible terrible error favor honor importance positive negative brutal
    excellent innovative optimal formidable intelligent adorable admirable impossible stress problem fan solution
"""

# Words that a thread on any subject may hold, and so name none. The French and German ones follow the English.
GENERAL = """
    able above according across actual add added adding ago ahead alone along also although always amazing among
    amount answer answers anybody anymore anyway anyways anywhere apparently appear appears appreciate appreciated
    around ask asked asking automatically available away awesome back bad based basically became become becomes begin
    behind believe below best better big bit bring btw came cannot case cases certain certainly change changed changes
    changing cheers clear com come comes coming completely consider cool correct correctly couple course create
    created creating current custom day days dear definitely depending depends detail details didn different doesn don
    down due during easier easily easy edit either end enough entire error errors especially etc even everybody
    everything exactly example examples except excited fact far feel few figure fine fix folks follow following found
    four full further fwd general gets getting give given gives giving glad gm gn goes gone gonna guess guy guys haha
    happen happening happens happy hard having hear heard help helpful helps hers herself himself hmm hope hopefully
    http https idea ideas im imo important indeed inside interest interested interesting issue issues itself ive keep
    kind known large later least leave less let likely little ll long longer looked looking lot lots love main making
    matter may mean means meant might mind mine moment must myself name needed needs neither new nice none nor normal
    note noticed now often old once ones org others otherwise ours outside own part particular per perhaps point
    possible post posted posts pretty previous problem problems proper properly put question questions quick quite
    rather re ready real reason recently regarding regards related reply result results run running say saying second
    seem seemed seen sense set setting several shall show shows similar simple simply small solution solve solved
    somebody somehow sometimes somewhat somewhere soon sort specific start started stuff suggest suggestion
    suggestions supposed take taken takes taking talk talking tell themselves therefore thinking thought thread three
    thus times today together told tomorrow tonight took topic totally tried true turn type under understand
    unfortunately unless until upcoming upon useful uses various ve version via vs wait want wanted wanting wants ways
    week weeks went whatever whether whole whom whose within wonder wondering worked wow written wrong wrote www
    yesterday
    afin ainsi aller alors après assez aucun autre autres avais avait avant avez avoir bien bon bonne car cela celle
    celui certains ceux chaque chez chose comme comment crois dans deux devrait dire dit doit donc dont du déjà elles
    encore entre eux exemple faire fais faut fois genre ici jamais juste leur leurs lui ma mes mettre mieux mis moins
    même ni non nos notre ont par parce pense peu peut peuvent plus plusieurs plutôt pour pourquoi pourrait quand
    quelque quelques quoi rien réponse réponses sa sais sans semble sera serait ses soit son souvent suis toujours
    tous toute toutes trop vais veut veux voir vos vraiment à était été
    alle als also am an anderen bin bis da dann darf dem den denn des die diesem diesen durch eigentlich eines einfach
    er etwas frage ganz gerade hat hatte ihm ihn im immer kann können könnte machen man mehr meinen meiner muss ob
    ohne sein seine selbst soll sollte um uns unter vielleicht vor war weil weiter welche wenn wo wurde wäre würde
    zwei über
"""

# Particles and pronouns, which part the words around them.
CHINESE = "的了是在我你他她它们們这這那吗嗎呢吧啊和与與也都就很请請谢謝有不没沒么麼怎什个個"
