#!/bin/sh
# Double-click to start cardref. The first start installs it into .venv.
# A double click on a Mac may not have these folders on the path.
PATH="$PATH:/usr/local/bin:/opt/homebrew/bin"
if python=$(command -v python3); then
    "$python" "$(dirname "$0")/../run.py" "$@" && exit
else
    echo "cardref needs Python 3.14. Install it from python.org, and try again."
fi
printf 'Press Enter to close. '
read -r _
exit 2
