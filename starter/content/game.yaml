# yaml-language-server: $schema=../.ledge/schemas/game.json
api: 1
title: My game
start: meadow
legend:
  P: player
  o: { entity: coin, align: center }
