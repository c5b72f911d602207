"""Mailing lists: mbox files, pipermail's monthly archives, and single messages as in .eml files and Maildir."""

from socroles_core.readers.export import Platform
from socroles_core.readers.platforms.mail.mailbox import is_mail
from socroles_core.readers.platforms.mail.reader import read_mail

MAIL = Platform("Mail", is_mail, read_mail)

__all__ = ["MAIL"]
