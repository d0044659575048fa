"""Where live pictures come from: the sources, the feed that drains them, and the checks of the set-up."""
