//! An entity's `__index` and `__newindex`: plain values go straight to and from the world, the rest to safe code.
//!
//! The interpreter itself skips them where it can, and comes to `ledge_read_field` and `ledge_write_field`: see
//! `lua_fields.h`.

use super::markers::{COPIED, SLOT_KEY, field_of, field_tag};
use crate::script::host::{Host, Mode};
use crate::sim::world::{Accepts, Field, FieldValue, Slot};
use mlua::{Function, LightUserData, Lua, Table, ffi};
use std::ffi::{c_int, c_void};
use std::mem::ManuallyDrop;
use std::rc::Rc;

const MEMBERS: c_int = ffi::lua_upvalueindex(1);
const HOST: c_int = ffi::lua_upvalueindex(2);
const SLOW_PATH: c_int = ffi::lua_upvalueindex(3);
const RESERVED: c_int = ffi::lua_upvalueindex(4);

/// The two metamethods for a class. `members` holds its methods, defaults and field tags; `reserved` has every name
/// that the engine gives a meaning. `read` and `write` take the metamethods' arguments, and are the host's own.
pub fn accessors(
    lua: &Lua,
    host: &Rc<Host>,
    members: &Table,
    reserved: &Table,
    [read, write]: [&Function; 2],
) -> mlua::Result<(Function, Function)> {
    let address = LightUserData(Rc::as_ptr(host).cast_mut().cast());
    // SAFETY: the four upvalues that both functions expect are on the stack.
    let close = |function, slow: &Function| unsafe {
        lua.exec_raw((members, address, slow, reserved), |state| ffi::lua_pushcclosure(state, function, 4))
    };
    Ok((close(ledge_index, read)?, close(ledge_new_index, write)?))
}

/// The host and slot of the entity at stack index 1, unless it has been removed.
#[inline(always)]
unsafe fn entity<'a>(state: *mut ffi::lua_State) -> Option<(&'a Host, Slot)> {
    // SAFETY: the slow path, an upvalue, keeps the host alive, and only a table is indexed.
    unsafe {
        let host = &*ffi::lua_touserdata(state, HOST).cast::<Host>();
        let (table, slot) = host.called_entity.get();
        if ffi::lua_topointer(state, 1).addr() == table {
            return Some((host, slot));
        }
        let is_linked = ffi::lua_istable(state, 1) != 0 && ffi::lua_rawgetp(state, 1, SLOT_KEY.0) == ffi::LUA_TNUMBER;
        is_linked.then(|| (host, Slot::from_index(ffi::lua_tointeger(state, -1) as usize)))
    }
}

unsafe fn slow_path(state: *mut ffi::lua_State, arguments: c_int) -> c_int {
    // SAFETY: no caller holds a value that needs dropping, so the call may raise.
    unsafe {
        ffi::lua_settop(state, arguments);
        ffi::lua_pushvalue(state, SLOW_PATH);
        ffi::lua_insert(state, 1);
        ffi::lua_call(state, arguments, 1);
    }
    1
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn ledge_index(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: Lua calls it with the entity and the key, and with room for the few values pushed. None of the pushes
    // raises, and the borrow of the world ends before the slow path.
    unsafe {
        ffi::lua_pushvalue(state, 2);
        if ffi::lua_rawget(state, MEMBERS) != ffi::LUA_TLIGHTUSERDATA {
            return 1;
        }
        if let Some(field) = field_of(ffi::lua_touserdata(state, -1))
            && let Some((host, slot)) = entity(state)
            && let Ok(world) = host.state.world.try_borrow()
            && push_plain(state, host, world.get(slot, field))
        {
            return 1;
        }
        slow_path(state, 2)
    }
}

/// Pushes nil, a boolean, a number or text. False for any other value.
#[inline(always)]
unsafe fn push_plain(state: *mut ffi::lua_State, host: &Host, value: FieldValue) -> bool {
    // SAFETY: as for `ledge_index`.
    unsafe {
        match value {
            FieldValue::Number(number) => ffi::lua_pushnumber(state, number),
            FieldValue::Integer(integer) => ffi::lua_pushinteger(state, integer),
            FieldValue::Bool(flag) => ffi::lua_pushboolean(state, flag.into()),
            FieldValue::Nil => ffi::lua_pushnil(state),
            FieldValue::Text(text) => {
                host.limits.leniently(|| ffi::lua_pushlstring(state, text.as_ptr().cast(), text.len()));
            }
            _ => return false,
        }
    }
    true
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn ledge_new_index(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: as for `ledge_index`, with the value as a third argument. `lua_rawset` may raise, with nothing held.
    unsafe {
        ffi::lua_pushvalue(state, 2);
        let tag = match ffi::lua_rawget(state, MEMBERS) {
            ffi::LUA_TLIGHTUSERDATA => ffi::lua_touserdata(state, -1),
            _ => std::ptr::null_mut(),
        };
        if let Some(field) = field_of(tag) {
            if let Some(value) = plain_value(state, field)
                && let Some((host, slot)) = entity(state)
                && write(host, slot, field, &value)
            {
                return 0;
            }
        } else if tag != COPIED.0 {
            ffi::lua_pushvalue(state, 2);
            if ffi::lua_rawget(state, RESERVED) == ffi::LUA_TNIL && ffi::lua_istable(state, 1) != 0 {
                ffi::lua_settop(state, 3);
                ffi::lua_rawset(state, 1);
                return 0;
            }
        }
        slow_path(state, 3)
    }
}

/// The value at stack index 3, if it is a number, a boolean or nil that `field` takes with no more ado.
#[inline(always)]
unsafe fn plain_value(state: *mut ffi::lua_State, field: Field) -> Option<FieldValue> {
    // SAFETY: the index is valid, and reading does not raise.
    unsafe {
        match (field.accepts(), ffi::lua_type(state, 3)) {
            (Accepts::Number(range), ffi::LUA_TNUMBER) => {
                Some(ffi::lua_tonumber(state, 3)).filter(|&number| range.holds(number)).map(FieldValue::Number)
            }
            (Accepts::Bool, ffi::LUA_TBOOLEAN) => Some(FieldValue::Bool(ffi::lua_toboolean(state, 3) != 0)),
            (Accepts::Number(_) | Accepts::Bool | Accepts::Pair | Accepts::Color, ffi::LUA_TNIL) => {
                Some(FieldValue::Nil)
            }
            _ => None,
        }
    }
}

/// False, and no change, if scripts may not write now.
#[inline(always)]
fn write(host: &Host, slot: Slot, field: Field, value: &FieldValue) -> bool {
    let (Mode::Playing, Ok(mut world)) = (host.mode.get(), host.state.world.try_borrow_mut()) else { return false };
    world.set(slot, field, value);
    if field.is_position() {
        crate::sim::physics::refresh_ground(&mut world, slot);
    }
    true
}

/// As `lua_fields.h` numbers them.
#[repr(C)]
enum Plain {
    Not,
    Number,
    Integer,
    False,
    True,
    Nil,
}

/// What kind of value a field has. A number goes to `number`, which is otherwise left alone.
#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn ledge_read_field(host: &Host, slot: usize, tag: *mut c_void, number: *mut u64) -> Plain {
    let (Some(field), Ok(world)) = (field_of(tag), host.state.world.try_borrow()) else { return Plain::Not };
    let (kind, bits) = match world.read((&*world, Slot::from_index(slot)), field) {
        FieldValue::Number(number) => (Plain::Number, number.to_bits()),
        FieldValue::Integer(integer) => (Plain::Integer, integer as u64),
        FieldValue::Bool(flag) => return if flag { Plain::True } else { Plain::False },
        FieldValue::Nil => return Plain::Nil,
        _ => return Plain::Not,
    };
    // SAFETY: it is the value of a place on Lua's stack, which has room for either kind of number.
    unsafe { number.write_unaligned(bits) };
    kind
}

/// 0, and no change, unless the field takes `number` with no more ado.
#[unsafe(no_mangle)]
extern "C-unwind" fn ledge_write_field(host: &Host, slot: usize, tag: *mut c_void, number: f64) -> c_int {
    #[inline(always)]
    fn write_number(host: &Host, slot: Slot, field: Field, number: f64) -> bool {
        // A number has nothing to drop, and this spares the look.
        let value = ManuallyDrop::new(FieldValue::Number(number));
        matches!(field.accepts(), Accepts::Number(range) if range.holds(number)) && write(host, slot, field, &value)
    }
    #[inline(never)]
    fn write_any(host: &Host, slot: Slot, tag: *mut c_void, number: f64) -> c_int {
        field_of(tag).is_some_and(|field| write_number(host, slot, field, number)).into()
    }
    // Nearly all writes are of velocities, so each is compiled for its own field.
    match (Slot::from_index(slot), LightUserData(tag)) {
        (slot, tag) if tag == field_tag(Field::Vx) => write_number(host, slot, Field::Vx, number).into(),
        (slot, tag) if tag == field_tag(Field::Vy) => write_number(host, slot, Field::Vy, number).into(),
        (slot, _) => write_any(host, slot, tag, number),
    }
}
