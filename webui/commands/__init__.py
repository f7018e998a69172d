"""One module per command of `kibitzer`, each holding a click command of its own name."""
