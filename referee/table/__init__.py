"""Places on the table, the cards that come and go there, and one watcher per game to name them as moves."""
