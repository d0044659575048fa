"""The dashboard: a FastAPI server on this computer alone, and a page that needs no build step."""
