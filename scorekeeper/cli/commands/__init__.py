"""Each command parses, makes one call of `api`, and shows one view. `cli/command_list.py` says what each is for."""
