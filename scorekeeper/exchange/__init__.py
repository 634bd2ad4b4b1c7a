"""What we write and read back: the JSON archive, CSV, rules files, and the files themselves."""
