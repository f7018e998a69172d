"""The rules of the games. No pixels and no I/O. Internal: see docs/ for the public surface."""
