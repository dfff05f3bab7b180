"""Messages, laid out from views and words."""
