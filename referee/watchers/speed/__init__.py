"""Watching Speed."""
