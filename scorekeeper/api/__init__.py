"""Every use case, once, with its guards. Nothing here prints, or knows which front end is calling."""
