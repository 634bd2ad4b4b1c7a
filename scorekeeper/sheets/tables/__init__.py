"""What the layouts that have a header share."""
