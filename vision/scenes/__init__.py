"""Draws synthetic cards, hands and tables, for training and for the simulator."""
