"""The fields that a table can fill, and the column names under which each is known."""

import re
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from socroles_core.readers.table.sheet import name_key


class Field(NamedTuple):
    label: str
    help: str
    names: dict[str, int]  # name keys with their ranks, the surest first
    required: bool = False
    likeness: str = ""  # a pattern for the name keys of columns that may fill it, where none has one of the names


def field(label: str, help: str, names: str, required: bool = False, likeness: str = "") -> Field:
    """Names are separated by spaces, and `{a,b}c` stands for `ac bc`."""
    spelled = (
        name_key("".join(parts))
        for name in names.split()
        for parts in product(*(piece.split(",") for piece in re.split("[{}]", name)))
    )
    return Field(label, help, {name: rank for rank, name in enumerate(dict.fromkeys(spelled))}, required, likeness)


_WRITER = (
    "{author,poster,user,member,sender,from,fromuser,commenter,creator,owner,actor,speaker,account,participant,student}"
)
_WRITER_ID = f"{_WRITER}{{id,idstr}} uid owneruserid createdbyid authorchannelid{{,value}} idmember iduser"
_FOREIGN_WRITER_ID = (
    "{autor,benutzer,nutzer,mitglied,auteur,utilisateur,usuario}id id{autor,auteur,utilisateur,usuario}"
)
_FOREIGN_WRITER = """autor autorin verfasser benutzer benutzername nutzer nutzername mitglied absender von auteur
    utilisateur nomdutilisateur nomutilisateur pseudo membre expediteur de usuario nombredeusuario miembro remitente
    autore utente auteurnaam gebruiker автор 作者 用户名"""
_MESSAGE = "{message,post,comment,reply,tweet,msg}"
_PHONE = "{phone,mobile}{,number}"
_THREAD = "{thread,topic,discussion,conversation}"
_RECIPIENT = "{recipient,receiver,to,target,addressee,touser,replytouser,inreplytouser,parentauthor,replytoauthor}"
# A likeness never holds for the columns on someone else, or on another event than the writing.
_OWN = r"(?!.*(last|first|parent|reply|quot|edit|modif|updat|delet|clos|join|regist|birth|scrap|crawl|thread|topic))"
_EMAIL = "{,author,user,sender,poster,commentauthor}{email,mail,emailaddress}"
_BOT = field("Bot", "Yes or no. Bots are left out of the analysis.", "{,author,user}{isbot,bot} {author,user}type")
_STAFF = field(
    "Staff",
    "Yes or no, or a role such as moderator.",
    """{,author,user}{isstaff,staff,ismoderator,moderator,isadmin,admin,ismod} distinguished role userrole usergroup""",
)
_SECTION = field(
    "Section",
    "The board, category or channel.",
    f"""section {{category,forum,board,channel,subforum,section,node}}{{name,title}} category {_THREAD}category forum
    subforum board subreddit channel kategorie bereich unterforum categorie rubrique categoria seccion foro
    {{category,forum,board,channel,section,node}}id idboard""",
)
_DELETED = field(
    "Deleted",
    "Marks what is deleted, unapproved, a draft or spam, which is left out.",
    """{is,}{deleted,hidden,draft} {is,}removed dead deletedat datedeleted hiddenat isspam
    {message,discussion,workflow,}state {,post}status {,is,comment}{approved,visible} ispublished""",
)
_PRIVATE = field(
    "Private",
    "Marks private messages, which are left out unless asked for.",
    """isprivate private{,message,reply,replyto} isprivatemessage ispm isdm whisper iswhisper privat prive privado
    {is,}{confidential,internal} archetype topicarchetype visibility privacy channeltype {,is,read}restricted
    {,post}status""",
)

MESSAGE_FIELDS = {
    "author": field(
        "Author",
        "Who wrote the message: a name, or an id.",
        f"""author {{,author,user,poster,sender,owner}}{{username,screenname,handle,login}} {_WRITER}name {_WRITER}
        {_WRITER}{{displayname,fullname,login,nickname}} {_MESSAGE}{{author,authorname,username,user}}
        {{posted,created,written,sent,submitted}}by by who nick nickname displayname login {_FOREIGN_WRITER}
        fullname name nom nombre person source src source{{id,user,name}} {_EMAIL}
        {{,sender,from,author,user}}{_PHONE}""",
        required=True,
        likeness=_OWN + r".*(author|poster|sender|user)(name|id)?",
    ),
    "created_at": field(
        "Time",
        "When it was written: a date, best with the time of day.",
        f"""createdat {{created,creation,posted,sent,published}}{{,at,on,utc,date,time,datetime,timestamp}}
        {_MESSAGE}{{dategmt,date,time,datetime,timestamp,created,createdat}} timestamp{{,utc,iso,ms}} datetime{{,utc}}
        date{{,s,line,utc,gmt,created,posted,sent,published,original,andtime,unixtime}} time{{,created,utc,parsed}}
        create{{time,date,timeiso,at}} postertime publishdate submittedat pubdate unixtime epoch ts when datum
        zeitpunkt zeitstempel erstellt{{,am}} datumuhrzeit datumzeit zeit creele publiele
        date{{heure,etheure,decreation,depublication}}
        horodatage fecha{{,hora,yhora,decreacion,depublicacion}} creado data дата 时间 日期 day""",
        required=True,
        likeness=_OWN + r".*(date|time|created|posted|published).*",
    ),
    "time_of_day": field(
        "Time of day",
        "Only where date and time are in separate columns.",
        f"timeofday time clock {_MESSAGE}time {{created,posted,sent}}time timeutc uhrzeit zeit heure hora ora время",
    ),
    "text": field(
        "Text",
        "The message itself: plain, HTML, Markdown or BBCode.",
        f"""text {{full,raw,page,self,plain}}text textoriginal {{,{_MESSAGE[1:]}{{text,body,content}} raw rawcontent
        {_MESSAGE} statusmessage bodycontent cooked {{body,content,text}}{{html,markdown,rendered,raw,display}} html
        nachricht beitrag inhalt kommentar texte contenu commentaire texto mensaje contenido comentario testo
        текст 内容 {{question,answer,response}}{{text,body,content,}}""",
    ),
    "author_id": field(
        "Author's id",
        "Tells members apart where names repeat or change.",
        f"{_WRITER_ID} {_MESSAGE}{{author,user}}id {_FOREIGN_WRITER_ID}",
    ),
    "message_id": field(
        "Message id",
        "What replies and reactions refer to.",
        """{message,comment,reply,msg,tweet,post}id id idstr statusid pid cid idmsg entryid
        {beitrag,beitrags,nachrichten}id id{message,dumessage,mensaje,delmensaje} nr""",
    ),
    "thread_id": field(
        "Thread",
        "The conversation that it belongs to: an id or a title.",
        f"""{_THREAD}id tid idtopic issue{{url,number,id}}
        {{link,submission,video,question,root,article,story,noteable,commentpost,post}}id
        {{thema,themen}}id id{{sujet,dusujet,tema,hilo}} {_THREAD}{{,identifier,url,link,title,name,subject}}
        thema sujet fil tema hilo""",
        likeness=r"(?!.*(last|first|next|prev|merged|moved|related)).+(thread|topic|discussion|conversation)id",
    ),
    "parent_id": field(
        "Reply to",
        "The message that it answers.",
        """parentid {parent,replyto,inreplyto,repliedto}{,message,post,comment,status,tweet}{id,idstr,} topid
        {comment,post}parent responseto quotedpostid antwortauf reponsea enreponsea respuestaa enrespuestaa""",
        likeness=r"(?!.*(user|author|member|forum(?!message|post)|categor|thread|topic)).*(parent|(reply|response)to).*id",
    ),
    "recipient_id": field(
        "Recipient",
        "The member whom it addresses.",
        f"""{_RECIPIENT}{{id,idstr,,name,username,email}} inreplytoscreenname recipients receivers dst targetuser
        {_RECIPIENT}{_PHONE} an empfanger destinataire destinatario para""",
    ),
    "post_number": field("Position in thread", "Discourse's post number.", "postnumber"),
    "parent_number": field("Reply to position", "The post number that it answers.", "replytopostnumber"),
    "mentions": field(
        "Mentions",
        "Members named in it, separated by semicolons.",
        "mentions mentionedusers usermentions entitiesusermentions",
    ),
    "section": _SECTION,
    "kind": field("Kind", "Thread, reply or poll.", "kind {,post,message,comment}type typ tipo art"),
    "media": field("Media", "Status, link, photo or video.", "media mediatype contenttype statustype posttype type"),
    "attachments": field("Attachments", "Names or addresses of attached files.", "attachments attachment mediaurl{,s}"),
    "title": field(
        "Title",
        "The subject line.",
        f"title subject {_MESSAGE}{{title,subject}} {_THREAD}{{title,name,subject}} titel betreff "
        "titre objet titulo asunto",
    ),
    "url": field("Link", "The message's web address.", f"permalink htmlurl {_MESSAGE}{{url,link}} url link"),
    "likes": field(
        "Likes",
        "How many likes or upvotes it received.",
        """likes {like,likes,upvote,favorite,favourite,favourites,reaction,vote,thanks}count {num,n}likes upvotes ups
        publicmetricslikecount postthanksamount reactionsthumbsup reactionscore score votes points thanks gefalltmir
        jaime megusta""",
    ),
    "dislikes": field(
        "Dislikes",
        "How many dislikes or downvotes.",
        "dislikes {dislike,downvote}count downvotes downs reactionsthumbsdown",
    ),
    "shares": field(
        "Shares",
        "How often it was shared.",
        """shares {share,shares,retweet,retweets,repost,reblogs}count retweets reposts numshares
        publicmetricsretweetcount""",
    ),
    "is_personal": field("Personal", "Yes or no: a post about the author's own life.", "ispersonal personal"),
    "is_private": _PRIVATE,
    "is_deleted": _DELETED,
    "is_accepted": field(
        "Accepted", "Yes or no: the thread's accepted answer.", "{is,}accepted{,answer} is{answer,solution}"
    ),
    "is_comment": field("Comment", "Yes or no: a remark on a post, and no answer.", "iscomment"),
    "moderation": field("Moderation", "Flagged, hidden or removed. The last two keep no text.", "moderation"),
    "tags": field("Tags", "The thread's, separated by semicolons or commas.", "tags {topic,thread}tags"),
    "is_staff": _STAFF,
    "is_bot": _BOT,
}

MEMBER_FIELDS = {
    "member_id": field(
        "Member",
        "The id or name by which messages refer to the member.",
        f"memberid {_WRITER_ID} id {_FOREIGN_WRITER_ID}",
        required=True,
    ),
    "name": field(
        "Name",
        "The name to show.",
        f"username name screenname displayname {_WRITER}{{name,,login}} nickname fullname login "
        f"{_FOREIGN_WRITER} nom nombre",
    ),
    "email": field("E-mail", "Only to recognise authors given by address. It is never stored.", _EMAIL),
    "joined_at": field(
        "Joined",
        "When the account was made.",
        """joined{,at,on} join{date,time} datejoined {,user}{regdate,registered} register{date,edat} dateregistered
        registration{,date} membersince signup{,date} created{,at} creationdate timecreated firstaccess registriert
        inscription datedinscription fechaderegistro""",
    ),
    "is_staff": _STAFF,
    "is_bot": _BOT,
    "friends": field(
        "Friends", "How many friends or followers.", "friends {friend,friends}count numfriends follower{s,count,scount}"
    ),
    "privacy": field("Privacy", "0 or public, 1 or private, 2 or secret.", "privacy privacylevel"),
    "likes_given": field("Likes given", "Over the account's lifetime.", "likesgiven upvotesgiven upvotes"),
    "dislikes_given": field("Dislikes given", "Over the account's lifetime.", "dislikesgiven downvotesgiven downvotes"),
}

REACTION_FIELDS = {
    "member_id": field(
        "Member",
        "Who reacted.",
        f"memberid {{reactionuser,likeuser,voter,liker}}id {_WRITER_ID} username {_WRITER} voter liker likedby",
        required=True,
    ),
    "message_id": field(
        "Message", "The message's id.", f"{{,forum}}{_MESSAGE}id contentid pid targetid {_MESSAGE}", required=True
    ),
    "created_at": field(
        "Time",
        "When they reacted.",
        " ".join(MESSAGE_FIELDS["created_at"].names) + " {reaction,like,vote}date {liked,reacted}at",
    ),
    "kind": field(
        "Kind",
        "Like, dislike, share or poll_vote. Without it, each row is a like.",
        "kind reaction{,type} vote{,type} emoji action type value direction",
    ),
    "target_kind": field(
        "Reacts to",
        "Where one table holds reactions to posts and to other things, whose ids overlap.",
        "{content,likeable,likable,votable,voteable,reactable,target}type",
    ),
}

THREAD_FIELDS = {
    "thread_id": field("Thread", "The id by which messages refer to it.", f"{_THREAD}id tid idtopic id", required=True),
    "title": MESSAGE_FIELDS["title"]._replace(names=MESSAGE_FIELDS["title"].names | {"name": 100}),
    "section": _SECTION,
    "is_private": _PRIVATE,
    "is_deleted": _DELETED,
}

TABLE_FIELDS = {
    "messages": MESSAGE_FIELDS,
    "members": MEMBER_FIELDS,
    "reactions": REACTION_FIELDS,
    "threads": THREAD_FIELDS,
}


def map_key(kind: str, name: str) -> str:
    """A field as a mapping names it: "author" in a table of messages, "members.name" in one of members."""
    return name if kind == "messages" else f"{kind}.{name}"


FIELDS = {kind: {map_key(kind, name): spec for name, spec in fields.items()} for kind, fields in TABLE_FIELDS.items()}

REPLY_PREFIX = r"(?i)^((re|aw|fwd?|antw|sv)\s?:\s*)+"
_KNOWN = {name for fields in TABLE_FIELDS.values() for spec in fields.values() for name in spec.names}
# Objects and table aliases that wrap a record without changing what its fields mean.
_WRAPPERS = re.compile(r"^((data|snippet|topLevelComment|attributes|node|fields|_source|post|comment|message|\w)\.)+")
_REMARK = re.compile(r"[(\[](?!\d+\)).*[)\]]$")
LONGEST_NAME = 200  # of a column; the patterns for names see no more
SHORTEST_MISSPELT = 6  # letters; one slip turns a shorter name into some other word
_OR = re.compile(r"[/|]|[ _]or[ _]", re.IGNORECASE)
_SIGNED = re.compile(r"[._]([+-])1$")  # GitHub's reactions.+1 and reactions.-1, which a key would not tell apart


@lru_cache(maxsize=1 << 14)
def column_keys(column: str) -> tuple[str, str]:
    """A column's name key in full, and without wrappers or a remark in brackets such as "(UTC)"."""
    column = _SIGNED.sub(lambda sign: ".thumbs_up" if sign[1] == "+" else ".thumbs_down", column[:LONGEST_NAME])
    return name_key(column), name_key(_REMARK.sub("", _WRAPPERS.sub("", column)))


def is_known(column: str) -> bool:
    return not _KNOWN.isdisjoint(column_keys(column))


def candidates(spec: Field, columns: list[str]) -> list[str]:
    """The columns that go by one of the field's names, the surest first, whatever their order in the table."""
    found = [(spec.names[key], column) for column in columns for key in column_keys(column) if key in spec.names]
    return list(dict.fromkeys(column for _, column in sorted(found)))


def lookalikes(spec: Field, columns: list[str]) -> list[str]:
    """The columns whose names are unknown, but like those of the field."""
    unknown = (column for column in columns if spec.likeness and not is_known(column))
    return [column for column in unknown if re.fullmatch(spec.likeness, column_keys(column)[1])]


def near_misses(spec: Field, columns: list[str]) -> list[str]:
    """The unknown columns that give a name of the field among alternatives, or with one slip of the keyboard.

    >>> near_misses(MESSAGE_FIELDS["author"], ["Name or Number", "Usrename", "Gender", "Users", "parent/author"])
    ['Name or Number', 'Usrename']
    """

    def is_near(column: str) -> bool:
        key, alternatives = name_key(column), _OR.split(column[:LONGEST_NAME])
        if alternatives[1:]:
            return bool(re.match(_OWN, key) and candidates(spec, alternatives))
        if key.endswith(("s", "ed")):  # "users" is a count, and "received" a time
            return False
        long_names = (name for name in spec.names if len(name) >= SHORTEST_MISSPELT and name[0] == key[:1])
        return any(not _slips(key).isdisjoint(_slips(name)) for name in long_names)

    return [column for column in columns if not is_known(column) and is_near(column)]


@lru_cache(maxsize=1 << 12)
def _slips(key: str) -> set[str]:
    """Two words share one of these if a letter was added, lost, changed or moved."""
    key = key[:LONGEST_NAME]
    return {key[:place] + key[place + 1 :] for place in range(len(key) + 1)}
