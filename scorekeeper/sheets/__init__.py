"""Files that people bring and take away: score sheets, exports and rules files."""
