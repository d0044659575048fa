"""Turns a user's photos into something to train on: finds their indices, names them, and cuts them out."""
