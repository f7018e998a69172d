"""The shipped networks. Internal: see docs/ for the public surface."""
