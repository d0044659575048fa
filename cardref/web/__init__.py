"""The dashboard: a FastAPI server behind a guard, and a page that needs no build step."""
