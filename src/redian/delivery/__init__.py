"""Sending briefings, alerts and failures to chat groups, mailboxes and webhooks, each at most once."""
