"""Each command parses, makes one call of `api`, and shows one view. `command_list.py` says what each is for."""
