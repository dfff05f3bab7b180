"""Takes in interactions: admits each, and gives its handler a context."""
