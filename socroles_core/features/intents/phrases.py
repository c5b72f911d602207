"""English phrases by what they do. Each line is one phrase, and a bar parts the words that may stand in one place."""

QUESTION_OPENERS = """
    how|where|what|which|why|when do|does|did|can|could|should|would|is|are|to
    is|are|was there|it|this|that
    does|did|has|have|can|could|would|will anyone|anybody|someone|somebody|you
    can|could|should|do|am i|we
    any idea|ideas|suggestions|hints|advice|tips|thoughts
    anyone|anybody know|knows|here|else|have|tried
"""

SEEKING_HELP = """
    need|needs|please|any|some help|advice|assistance
    help me|please|needed|with
    i|i'm|im wonder|wondering|stuck|unable|struggling
    am|was wondering|stuck|unable|struggling|trying
    i'm|im trying|looking
    am looking for
    how to|do|can
    like|want to know
    can't|cant|cannot|couldn't|don't find|figure|understand|get|compile|build|load|run|seem
    doesn't|doesnt|don't|didn't|won't|isn't|not work|works|working|compile|build|load|run|seem
    problem|problems|trouble|issue|issues|error|errors with|when|is|in|on|using|while
    a|an|this|following|same|strange|weird problem|error|issue|bug|crash|question
    fails|failed|failing|failure|crash|crashes|crashed|crashing|segfault|broken
    in advance
"""

# In a title, one such word says enough.
SEEKING_HELP_IN_TITLE = """
    problem|problems|bug|error|errors|issue|issues|trouble|advice|help|question|questions|cannot|can't|unable|wrong
"""

THANKS = """
    thanks|thank|thankyou|thx|thnx|thanx|tnx|ty|tysm|cheers|appreciated
"""
EARLY_THANKS = """
    thanks|thx in advance
    thank you in advance
    thanks for any
    thanks anyway|anyways|though
"""
SUCCESS = """
    that|this|it worked|helped|solved|fixed
    that|this helps|fixes|solves
    works|worked|working now|great|perfectly|like
    did the trick
    you're|youre right
    you are|were right
"""

GREETINGS = """
    hi|hello|hey|howdy|greetings|hiya
    good morning|afternoon|evening
"""

INTRODUCTIONS = """
    my name is
    introduce|introducing myself
    introduction|introductions|student|students|studying|classmates|semester
    i'm|im a|an|from|new
    i am a|an|from|new
    i study|teach
    this|the|our class|course
"""
