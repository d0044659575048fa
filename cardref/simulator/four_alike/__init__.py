"""Four alike, played by bots and filmed."""
