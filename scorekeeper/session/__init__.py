"""One evening: events, the checks that make them, and the state they fold into. Pure."""
