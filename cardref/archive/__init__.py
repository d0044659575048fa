"""Recorded matches: what the referee saw and said, their video, and the household's settings."""
