source: ../maps/cave.world
