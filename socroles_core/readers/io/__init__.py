"""Bytes to records: archives, decoding, JSON, XML, times and markup."""
