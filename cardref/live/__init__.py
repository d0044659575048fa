"""Refereeing as it happens: the capture thread, the referee thread, and what they show."""
