"""From each kind of file or object to tables."""
