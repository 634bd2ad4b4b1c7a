"""The game: options, cards, titles, swaps, points and rulings. No disk, clock or printing."""
