"""The forms that the reads are given: for a terminal, a page, a briefing, a report, a feed or an assistant."""
