"""What the observer would make of a film, worked out without painting it."""
