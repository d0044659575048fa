"""Speed, played by bots and filmed."""
