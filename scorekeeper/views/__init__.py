"""Terminal, JSON and HTML output. Views decide nothing."""
