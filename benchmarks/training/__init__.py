"""Trains the expert's network. benchmarks/train_expert.py is the command."""
