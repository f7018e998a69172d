DEALS_LABELS = {"0": "None yet"} | {str(pile): f"Up to pile {pile}" for pile in range(1, 8)} | {"8": "All of them"}
