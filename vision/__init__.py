"""From pixels to sightings of cards. Knows cards, not games."""
