"""From sightings to moves to verdicts. No pixels, clock, disk or network."""
