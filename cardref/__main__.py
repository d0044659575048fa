"""`python -m cardref`."""

from cardref.cli import main

main()
