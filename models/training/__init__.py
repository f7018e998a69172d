"""The scene generator and the recipes that make the shipped networks."""
