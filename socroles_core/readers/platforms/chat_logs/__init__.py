"""Chats as plain text: WhatsApp's exports and the logs of IRC clients, bouncers and bots."""

from socroles_core.readers.platforms.chat_logs.irc import IRC
from socroles_core.readers.platforms.chat_logs.whatsapp import WHATSAPP

__all__ = ["IRC", "WHATSAPP"]
