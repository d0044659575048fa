"""Watching Vändtia."""
