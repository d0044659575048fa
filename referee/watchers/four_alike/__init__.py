"""Watching four alike."""
