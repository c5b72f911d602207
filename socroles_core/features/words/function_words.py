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
