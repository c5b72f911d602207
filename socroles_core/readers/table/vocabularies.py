"""The words that cells use for the schema's few values, spelled as `values.word_key` spells them."""

from socroles_core.community.policy import NOTICE, PRIVATE
from socroles_core.readers.table.values import FLAGS, vocabulary_of

# A message's kind, or the reason for which it is none of the community's.
KINDS = vocabulary_of(
    thread="thread topic question submission starter threadstarter discussion op start frage thema sujet pregunta",
    reply="reply answer comment response antwort kommentar reponse commentaire respuesta comentario",
    poll="poll umfrage sondage encuesta",
) | vocabulary_of(
    **{
        PRIVATE: "private privatemessage pm dm directmessage whisper",
        NOTICE: "system notice service smallaction moderatoraction pingback trackback discussionrenamed "
        "discussionstickied discussionlocked discussiontagged discussionmerged",
    }
)
CHAT = "chat"  # a profile's word for a message of a free-flowing chat, which starts no thread by answering nothing
MODERATION = vocabulary_of(flagged="flagged reported", hidden="hidden", removed="removed")

MEDIA = vocabulary_of(
    status="status text none",
    link="link url article",
    photo="photo image picture gif foto bild imagen",
    video="video",
)

REACTIONS = vocabulary_of(
    like="like liked upvote up upmod love heart thumbsup thanks thank agree helpful favorite favourite 1 +1 👍 ❤",
    dislike="dislike disliked downvote down downmod thumbsdown disagree -1 👎",
    share="share shared retweet repost reblog boost",
    poll_vote="pollvote poll",
)

PRIVACY_LEVELS = {"0": 0, "public": 0, "1": 1, "10": 1, "private": 1, "2": 2, "20": 2, "secret": 2}


def _marks(yes: str, no: str) -> dict[str, bool]:
    return dict.fromkeys(yes.split(), True) | dict.fromkeys(no.split(), False)


# Columns that name a state, where others say yes or no.
STAFF_ROLES = _marks(
    "admin administrator administrators administrateur administrador moderator moderators moderateur moderador mod "
    "globalmoderator supermoderator staff owner teacher editingteacher instructor",
    "member members user registered regular student",
)
PRIVATE_STATES = _marks(
    "private privatemessage pm dm direct directmessage whisper secret restricted internal privat prive privado",
    "public regular unlisted offentlich publico",
)
DELETED_STATES = _marks(
    "deleted removed spam trash posttrashed moderated draft autodraft unapproved unpublished hidden",
    "visible approved published publish",
)
BOT_TYPES = _marks("bot", "user")
# For a column that says whether a message is shown. Numbers other than 1 are ways of not being so.
NOT_SHOWN = {word: not is_yes for word, is_yes in FLAGS.items()} | {"2": True, "-1": True}
