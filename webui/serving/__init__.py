"""Getting the page to its owner and nobody else: the server, its guards and pairing a phone."""
