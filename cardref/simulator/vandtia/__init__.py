"""Vändtia, played by bots and filmed."""
