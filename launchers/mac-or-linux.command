#!/bin/sh
# Double-click to start cardref. The first start installs it into .venv.
# The Python that comes with a Mac is too old, so the usual places of newer ones are tried too.
for python in python3 /usr/local/bin/python3 /opt/homebrew/bin/python3; do
    if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
        "$python" "$(dirname "$0")/../run.py" "$@" && exit
        found=yes
        break
    fi
done
[ "$found" ] || echo "cardref needs Python 3.11 or later. Install it from python.org, and try again."
printf 'Press Enter to close. '
read -r _
exit 2
