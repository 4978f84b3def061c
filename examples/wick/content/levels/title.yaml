# The first room, as a backdrop for the menu.
source: ../maps/hearth.tmx
objects: { player: false, elder: false, hearth: false }
