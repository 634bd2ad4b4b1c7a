"""TinyDB files that lose nothing: twin copies, the lock, the format version, repair."""
