# {jump} stands for the key or button of that action.
language_name: English

# Menus
play: Play
options: Options
quit: Quit
back: Back
slots: Choose a candle
new_game: New game
erase: Erase a candle
erase_which: Erase which?
erase_sure: Erase it for good?
keep_it: Keep it
erase_it: Erase it
damaged: Damaged
paused: Paused
resume: Go on
to_title: Leave for the title
language: Language
music: Music
effects: Sounds
fullscreen: Full screen
enabled: "On"
disabled: "Off"
controls: Controls
press_key: Press a key…
defaults: Restore defaults
menu_hint: "{jump}: choose"

# Actions
left: Left
right: Right
up: Up
down: Down
jump: Jump
dash: Dash
flip: Flip
grab: Grab
map: Map

# Rooms
room_hearth: The Cold Hearth
room_gallery: Moss Gallery
room_well: The Well
room_cellar: The Cellar
room_den: Den of Shades
room_draught: Hall of Draughts
room_chasm: The Chasm
room_geode: The Geode
room_mirror: Mirror Hall
room_spire: The Spire
room_cloister: Thorn Cloister
room_roost: The Roost

# Signs and notices
sign_jump: "Hold {jump} to jump higher. {map} shows the map."
sign_up: "The Moth roosts above, where only those who fall upwards go. {down} and {jump} drop through planks."
sign_grab: "The gate to the west wants a pearl. {grab} lifts it, and throws it."
sign_gap: No candle jumps this far without the Draught.
saved: Saved
not_saved: The game could not be saved
got_heart: You burn a little longer.

# The story
elder: Old Tallow
wick: Wick
moth: The Moth
intro_1: Wake up, Wick. The Moth came in the night, and drank the hearth dry.
intro_2: Then I'll go and fetch the fire back!
intro_3: You'll need the Draught first. It lies at the bottom of the well, far to the west. Mind your flame.
got_dash: "The Draught! Press {dash} to dash over gaps, and through webs and foes."
got_flip: "The Mirror! Stand firm and press {flip}, and up becomes down."
moth_1: Another little light, and it brings itself to my table.
moth_2: You'll have to rest those wings some time. Then I'll dash!
moth_3: Take it, then. I only wanted to be warm…
ending_1: There's my bright Wick. Feel that!
ending_2: Could the Moth sit by it too? It was only cold.
ending_3: If it keeps its tongue to itself.
the_end: The End
