"""One module per command. Heavy libraries are imported when a command runs, so that the others start fast."""
