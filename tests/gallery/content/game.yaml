# Still pictures of all that can be drawn, one to a level. Tests draw each with both renderers, and no channel of any
# pixel may differ by more than the level's `tolerance`.
api: 2
screen: [160, 96]
legend:
  r: { entity: lamp, light: { radius: 70, color: red, shadows: true } }
  g: { entity: lamp, light: { radius: 50, color: "#80ffa0c0", shadows: true } }
  b: { entity: lamp, light: { radius: 40, color: blue } }
art:
  tiles: { solid: quilt }
