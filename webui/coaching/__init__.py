"""The coach and the review on the page. They think in a process of their own, so the camera never waits for them."""
