"""Questions about tonight's score, and about earlier sessions."""
