"""From a picture to the piles on the table. Internal: see docs/ for the public surface."""
