---@meta
-- What passes between the game and its player: input, sound and saves.

---@alias Action "left"|"right"|"up"|"down"|"jump"|"attack"|"pause"|string

---One player's controls.
---@class PlayerInput
local PlayerInput = {}

---@param action Action
---@return boolean
function PlayerInput.down(action) end

---Whether it went down this tick.
---@param action Action
---@return boolean
function PlayerInput.pressed(action) end

---Whether it came up this tick.
---@param action Action
---@return boolean
function PlayerInput.released(action) end

---@param negative Action
---@param positive Action
---@return integer direction -1, 0 or 1.
function PlayerInput.axis(negative, positive) end

---@alias Side "left"|"right"
---@alias Device "keyboard"|"mouse"|"pad"|"touch"

---Where a stick is, after a round dead zone.
---@param side Side
---@return number x From -1 to 1.
---@return number y From -1, which is up, to 1.
function PlayerInput.stick(side) end

---@param side Side
---@return number pull From 0 to 1.
function PlayerInput.trigger(side) end

---What the player last used.
---@return Device
function PlayerInput.device() end

---Whether the player has a pad.
---@return boolean
function PlayerInput.connected() end

---What a key or button is called on this player's keyboard or pad.
---@param key string
---@return string
function PlayerInput.label(key) end

---@param strength number From 0 to 1.
---@param seconds number
function PlayerInput.rumble(strength, seconds) end

---The keys and pad buttons of an action.
---@param action Action
---@return string[]
function PlayerInput.bindings(action) end

---Replaces an action's keys, and remembers them for the next run.
---@param action Action
---@param keys string[]|string|nil Nil goes back to those of `game.yaml`.
---@return boolean stored If false, the binding lasts for this run only.
---@return string? reason
function PlayerInput.bind(action, keys) end

---The first player's controls.
---@class input : PlayerInput
input = {}

---@param number integer From 1 to 4.
---@return PlayerInput
function input.player(number) end

---Where the mouse or a finger is, in pixels of the game's screen.
---@return integer x
---@return integer y
function input.mouse() end

---What was typed in this tick; "" for nothing.
---@return string
function input.text() end

---The names of the game's actions.
---@return string[]
function input.actions() end

---@class window
---@field fullscreen boolean
---@field scale integer? How many times the size of the game's screen the window was last asked to be.
window = {}

---Calls `f` with the next key or pad button pressed, which presses no action.
---@param f fun(name: string)|nil Nil gives up.
function input.capture(f) end

---A game lists its own under `buses` in `content/game.yaml`.
---@alias Bus "master"|"effects"|"music"|string

---@class VoiceOptions
---@field volume? number 1 by default.
---@field pitch? number 2 is an octave up and twice as fast.
---@field pan? number -1 is left, 1 right.

---@class SoundOptions : VoiceOptions
---@field loop? boolean
---@field loop_start? number The second that a loop goes back to.
---@field loop_end? number The second at which it goes back.
---@field bus? Bus

---@class MusicOptions
---@field fade? number Seconds of cross-fade.
---@field volume? number
---@field loop? boolean True by default.
---@field loop_start? number The second that a loop goes back to.
---@field loop_end? number The second at which it goes back.

---A sound that is playing.
---@class Voice
---@field stop fun(self: Voice, fade?: number)
---@field pause fun(self: Voice)
---@field resume fun(self: Voice)
---@field set fun(self: Voice, options: VoiceOptions)

---@class sound
sound = {}

---@param name string A path under `content/sounds/`, without the extension.
---@param options? SoundOptions
---@return Voice
function sound.play(name, options) end

---Loops music in place of what was playing. Does nothing if it is already playing.
---@param name string? Nil stops the music.
---@param options? MusicOptions
---@return Voice voice Nil when it stops the music.
function sound.music(name, options) end

---@param bus Bus
---@param value? number From 0 to 1. Leave it out to only read.
---@return number
function sound.volume(bus, value) end

---Any text of up to 64 bytes, or a whole number.
---@alias SaveSlot string|integer

---@class save
save = {}

---@param slot SaveSlot
---@param contents table Plain data.
---@return boolean written
---@return string? reason
function save.write(slot, contents) end

---@param slot SaveSlot
---@return table? contents Nil if the slot is empty or damaged.
---@return string? reason If it is damaged.
function save.read(slot) end

---@param slot SaveSlot
---@return { time: integer }? info When it was written, in seconds since 1970. Nil if it is empty or damaged.
function save.info(slot) end

---@param slot SaveSlot
---@return boolean deleted
---@return string? reason
function save.delete(slot) end

---The slots in use, sorted.
---@return string[]
function save.list() end
