# yaml-language-server: $schema=../.ledge/schemas/game.json
api: 2
title: My game
start: meadow
legend:
  P: player
  o: { entity: coin, align: center }
