"""The application: page, live table, saved games, command line. Internal: see docs/ for the public surface."""
