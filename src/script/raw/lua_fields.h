/* The interpreter reaches an entity's methods, defaults and plain fields without calling its metamethods.
 *
 * A call to a C function costs several times what the field does. This does what `ledge_index` and `ledge_new_index` in
 * fields.rs would, in the commonest cases, and leaves the rest to them. */
#ifdef lvm_c
#include "lvm.h"

/* These mirror fields.rs and markers.rs. */
enum { MEMBERS_UPVALUE, HOST_UPVALUE };
enum { NOT_PLAIN, PLAIN_NUMBER, PLAIN_INTEGER, PLAIN_FALSE, PLAIN_TRUE, PLAIN_NIL };
#define SLOT_KEY 1u
int ledge_index(lua_State *L), ledge_new_index(lua_State *L);
int ledge_read_field(void *host, size_t slot, void *tag, Value *number);
int ledge_write_field(void *host, size_t slot, void *tag, lua_Number number);

#if defined(__GNUC__)
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#else
#define ALWAYS_INLINE static inline
#endif

/* ltable.c's own search for a short string, here so that it can be inlined. */
ALWAYS_INLINE const TValue *get_name(Table *t, TString *name) {
  static const TValue absent = { ABSTKEYCONSTANT };
  for (Node *node = gnode(t, lmod(name->hash, sizenode(t)));; node += gnext(node)) {
    if (keyisshrstr(node) && keystrval(node) == name) return gval(node);
    if (gnext(node) == 0) return &absent;
  }
}
#define luaH_getshortstr(t, name) get_name(t, name)

/* Likewise for the slot in an entity's table, whose key hashes to 1 modulo the size less one. NULL once it is removed. */
ALWAYS_INLINE const TValue *get_slot(Table *t) {
  for (Node *node = gnode(t, sizenode(t) > 2 ? SLOT_KEY : 0);; node += gnext(node)) {
    if (keytt(node) == LUA_VLIGHTUSERDATA && keyval(node).p == (void *)(size_t)SLOT_KEY) {
      return ttisinteger(gval(node)) ? gval(node) : NULL;
    }
    if (gnext(node) == 0) return NULL;
  }
}

/* The upvalues of `t`'s metamethod for `event`, if that is `accessor` and `key` is a name. */
ALWAYS_INLINE const TValue *upvalues_of(lua_State *L, const TValue *t, const TValue *key, TMS event,
                                        lua_CFunction accessor) {
  if (!ttistable(t) || !hvalue(t)->metatable || !ttisshrstring(key)) return NULL;
  const TValue *method = get_name(hvalue(t)->metatable, G(L)->tmname[event]);
  return ttisCclosure(method) && clCvalue(method)->f == accessor ? clCvalue(method)->upvalue : NULL;
}

ALWAYS_INLINE int read_member(lua_State *L, const TValue *t, const TValue *key, TValue *result) {
  const TValue *upvalues = upvalues_of(L, t, key, TM_INDEX, ledge_index);
  if (!upvalues) return 0;
  const TValue *member = get_name(hvalue(&upvalues[MEMBERS_UPVALUE]), tsvalue(key));
  if (!ttislightuserdata(member)) {
    if (isempty(member)) setnilvalue(result); else setobj(L, result, member);
    return 1;
  }
  static const lu_byte TAGS[] = { 0, LUA_VNUMFLT, LUA_VNUMINT, LUA_VFALSE, LUA_VTRUE, LUA_VNIL };
  const TValue *slot = get_slot(hvalue(t));
  if (!slot) return 0;
  /* `result` may be `t`, and is written only if the value is plain. */
  int kind = ledge_read_field(pvalue(&upvalues[HOST_UPVALUE]), ivalue(slot), pvalue(member), &val_(result));
  if (kind != NOT_PLAIN) settt_(result, TAGS[kind]);
  return kind != NOT_PLAIN;
}

ALWAYS_INLINE int write_number(lua_State *L, const TValue *t, const TValue *key, const TValue *value) {
  const TValue *upvalues = upvalues_of(L, t, key, TM_NEWINDEX, ledge_new_index);
  lua_Number number;
  if (!upvalues || !tonumberns(value, number)) return 0;
  const TValue *member = get_name(hvalue(&upvalues[MEMBERS_UPVALUE]), tsvalue(key));
  const TValue *slot = ttislightuserdata(member) ? get_slot(hvalue(t)) : NULL;
  return slot && ledge_write_field(pvalue(&upvalues[HOST_UPVALUE]), ivalue(slot), pvalue(member), number);
}

static void finish_get(lua_State *L, const TValue *t, TValue *key, StkId result, const TValue *absent) {
  if (!read_member(L, t, key, s2v(result))) luaV_finishget(L, t, key, result, absent);
}

static void finish_set(lua_State *L, const TValue *t, TValue *key, TValue *value, const TValue *absent) {
  if (!write_number(L, t, key, value)) luaV_finishset(L, t, key, value, absent);
}

/* The interpreter's calls (`L`) go to those two. The definitions (`lua_State *L`) keep their names. */
#define luaV_finishget(state, ...) GET_FOR_##state, __VA_ARGS__)
#define GET_FOR_L finish_get(L
#define GET_FOR_lua_State (luaV_finishget)(lua_State
#define luaV_finishset(state, ...) SET_FOR_##state, __VA_ARGS__)
#define SET_FOR_L finish_set(L
#define SET_FOR_lua_State (luaV_finishset)(lua_State
#endif
