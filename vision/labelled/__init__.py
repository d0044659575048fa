"""Photos whose cards are known: reading YOLO exports and truth files, and writing synthetic data sets."""
