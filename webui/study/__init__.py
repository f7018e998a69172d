"""The study's results file, its worker processes and its tables."""
