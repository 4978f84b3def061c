#!/bin/sh
# Starts the game with the SDL2 in lib/. The libraries in lib/spare/ are used only where the system lacks them.
here=$(dirname "$(readlink -f "$0")")
system=/usr/lib/@ARCH@-linux-gnu:/lib/@ARCH@-linux-gnu:/usr/lib64:/lib64:/usr/lib:/lib
# The loader reads $ORIGIN as the program's folder, whatever characters its path has.
export LD_LIBRARY_PATH="\$ORIGIN:${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}$system:\$ORIGIN/spare"
exec "$here/lib/@NAME@" "$@"
