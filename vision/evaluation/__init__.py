"""Measures a detector against known cards, and draws where it fails."""
