language_name: Español

# Menus
play: Jugar
options: Opciones
quit: Salir
back: Volver
slots: Elige una vela
new_game: Nueva partida
erase: Borrar una vela
erase_which: ¿Cuál quieres borrar?
erase_sure: ¿Borrarla para siempre?
keep_it: Conservarla
erase_it: Borrarla
damaged: Dañada
paused: Pausa
resume: Continuar
to_title: Salir al título
language: Idioma
music: Música
effects: Sonidos
fullscreen: Pantalla completa
enabled: Sí
disabled: "No"
controls: Controles
press_key: Pulsa una tecla…
defaults: Restablecer
menu_hint: "{jump}: elegir"

# Actions
left: Izquierda
right: Derecha
up: Arriba
down: Abajo
jump: Saltar
dash: Embestir
flip: Invertir
grab: Agarrar
map: Mapa

# Rooms
room_hearth: El Hogar Frío
room_gallery: Galería del Musgo
room_well: El Pozo
room_cellar: La Bodega
room_den: Guarida de las Sombras
room_draught: Sala de las Ráfagas
room_chasm: El Abismo
room_geode: La Geoda
room_mirror: Sala del Espejo
room_spire: La Aguja
room_cloister: Claustro de Espinas
room_roost: El Nido

# Signs and notices
sign_jump: "Mantén {jump} para saltar más alto. {map} muestra el mapa."
sign_up: "La Polilla anida arriba, adonde solo llega quien cae hacia el techo. {down} y {jump} atraviesan los tablones."
sign_grab: "La reja del oeste pide una perla. {grab} la levanta y la lanza."
sign_gap: Ninguna vela salta tanto sin la Ráfaga.
saved: Partida guardada
not_saved: No se pudo guardar la partida
got_heart: Arderás un poco más.

# The story
elder: Don Sebo
wick: Wick
moth: La Polilla
intro_1: Despierta, Wick. La Polilla vino de noche y se bebió todo el fuego del hogar.
intro_2: ¡Pues iré a recuperarlo!
intro_3: Antes necesitarás la Ráfaga. Está al fondo del pozo, muy al oeste. Cuida tu llama.
got_dash: "¡La Ráfaga! Pulsa {dash} para cruzar abismos y atravesar telarañas y enemigos."
got_flip: "¡El Espejo! Pisa firme y pulsa {flip}: arriba será abajo."
moth_1: Otra lucecita, y viene sola hasta mi mesa.
moth_2: Alguna vez tendrás que posarte. ¡Entonces embestiré!
moth_3: Llévatelo, pues. Yo solo quería un poco de calor…
ending_1: ¡Bien hecho, Wick! ¡Qué calorcito!
ending_2: ¿Puede acercarse también la Polilla? Solo tenía frío.
ending_3: Si se guarda la lengua, sí.
the_end: Fin
