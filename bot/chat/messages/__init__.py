"""The parts of a Discord message: its body, its widgets and their `custom_id`s."""
