# The first room again; scripts/story.lua lights it.
source: ../maps/hearth.tmx
