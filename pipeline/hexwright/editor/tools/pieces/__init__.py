"""The tab Pieces: counters, counter sheets, scenarios and set-ups."""
