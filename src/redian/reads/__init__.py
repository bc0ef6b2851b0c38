"""The read layer: each question that can be asked of an edition, answered in one place.

A read takes a `Reader` and returns an `Answer`. `redian.open`, the command line, the page, briefings, the HTTP API and
the MCP server only choose the form of its rows, so they all agree, and treat hidden and withheld things alike.
"""
