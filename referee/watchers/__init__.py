"""One watcher for each game. It names what the table shows as moves, and puts them to the rules."""
