/* Tables that play alike whenever the collector runs, wherever objects lie and however often they are looked at.
 *
 * On a list with holes, `#t` follows how the table is laid out, and a hint that each `#t` or `t[i]` may move. */

#if defined(lapi_c) || defined(lgc_c) || defined(ltable_c) || defined(lvm_c)
#include "lfunc.h"
#include "lgc.h"
#include "ltable.h"

/* In a table's `marked`: one of its keys is or was hashed by address. Lua uses this bit only in its own tests. */
#define BY_ADDRESS TESTBIT
/* In a table's `flags`: it has gained no key since `ledge_has_same_keys` was asked. Lua leaves this bit free. */
#define SAME_KEYS (1 << 6)

lua_Unsigned ledge_border(Table *t);
#endif

/* The collector would forget a key whose value is nil, and putting it back would then take another place. So it keeps
 * strings, which hold nothing else alive. The other keys that it forgets are hashed by address. */
#ifdef lgc_c
#undef setdeadkey
#define setdeadkey(n) \
  (novariant(keytt(n)) != LUA_TSTRING ? (keytt(n) = LUA_TDEADKEY) : iswhite(gckey(n)) ? set2black(gckey(n)) : 0)
#endif

/* Where addresses decide the layout, `#t` is worked out from the contents alone. */
#ifdef ltable_c
static void set_key(lua_State *L, Table *t, Node *node, const TValue *key) {
  int is_by_address = !ttisstring(key) && !ttisnumber(key) && !ttisboolean(key);
  if (is_by_address && IS_CORRECTED(L)) l_setbit(t->marked, BY_ADDRESS);
  setnodekey(L, node, key);
}
#undef setnodekey
#define setnodekey(L, node, key) set_key(L, t, node, key)

static lua_Unsigned hash_search(Table *t, lua_Unsigned present);
lua_Unsigned ledge_border(Table *t) { return isempty(luaH_getint(t, 1)) ? 0 : hash_search(t, 1); }
#endif

#if defined(lapi_c) || defined(lvm_c)
/* The allocator in memory.rs numbers each table, function and coroutine, just past its end. */
static lua_Integer birth_of(const void *object, size_t size) {
  lua_Integer birth;
  memcpy(&birth, (const char *)object + size, sizeof birth);
  return birth;
}

/* Code that only looks at the game reads through a copy of the table's head, and so leaves the hint where it is. */
static Table *head_to_read(lua_State *L, Table *t, Table *copy) {
  if (!SHARED(L) || birth_of(t, sizeof *t) > SHARED(L)->last_looked_at) return t;
  *copy = *t;
  return copy;
}

static const TValue *get_integer(lua_State *L, Table *t, lua_Integer key) {
  Table copy;
  return luaH_getint(head_to_read(L, t, &copy), key);
}

static const TValue *get_any(lua_State *L, Table *t, const TValue *key) {
  Table copy;
  return luaH_get(head_to_read(L, t, &copy), key);
}

static lua_Unsigned get_length(lua_State *L, Table *t) {
  Table copy;
  return testbit(t->marked, BY_ADDRESS) ? ledge_border(t) : luaH_getn(head_to_read(L, t, &copy));
}

/* Only `#t` can start a hint, and until it has, a table's size is "real". */
#define luaH_getint(t, key) (luai_likely(isrealasize(t)) ? luaH_getint(t, key) : get_integer(L, t, key))
#define luaH_get(t, key) (luai_likely(isrealasize(t)) ? luaH_get(t, key) : get_any(L, t, key))
#define luaH_getn(t) get_length(L, t)

/* Lua calls this wherever a table may gain a key. */
#undef invalidateTMcache
#endif

#ifdef lvm_c
#define invalidateTMcache(t) ((t)->flags &= ~(maskflags | (ttisnil(val) ? 0 : SAME_KEYS)))
#endif

#ifdef lapi_c
#include <stdlib.h>
#include "lvm.h"

#define invalidateTMcache(t) ((t)->flags &= ~(maskflags | SAME_KEYS))

/* No table has a finaliser, even if its metatable has a `__gc` by the time that it is set. */
#define luaC_checkfinalizer(L, object, mt) ((object)->tt == LUA_VTABLE ? (void)0 : luaC_checkfinalizer(L, object, mt))

/* For lua/order.lua: see tables.rs. Each replaces its last argument with its result. */

int ledge_birth(lua_State *L) {
  TValue *value = s2v(L->top.p - 1);
  size_t size;
  if (!SHARED(L) || L->top.p - 1 == L->ci->func.p) return 0;
  switch (ttypetag(value)) {
    case LUA_VTABLE: size = sizeof(Table); break;
    case LUA_VLCL: size = sizeLclosure(clLvalue(value)->nupvalues); break;
    case LUA_VCCL: size = sizeCclosure(clCvalue(value)->nupvalues); break;
    case LUA_VTHREAD: size = thvalue(value) == G(L)->mainthread ? 0 : sizeof(lua_State); break;
    default: size = 0;
  }
  if (size == 0) return 0;
  lua_Integer birth = birth_of(gcvalue(value), size);
  setivalue(value, birth);
  return 1;
}

int ledge_peek(lua_State *L) {
  if (L->top.p - L->ci->func.p != 3 || !ttistable(s2v(L->top.p - 2))) return 0;
  Table copy = *hvalue(s2v(L->top.p - 2));
  const TValue *value = luaH_get(&copy, s2v(L->top.p - 1));
  if (isempty(value)) setnilvalue(s2v(L->top.p - 1)); else setobj2s(L, L->top.p - 1, value);
  return 1;
}

static int compare_keys(const void *a, const void *b) {
  return luaV_lessthan(NULL, a, b) ? -1 : luaV_lessthan(NULL, b, a);
}

/* Numbers and strings compare with no state and no error. The result is whether it could sort the list. */
int ledge_sort_plain(lua_State *L) {
  TValue *value = s2v(L->top.p - 1);
  if (!ttistable(value)) return 0;
  Table *t = hvalue(value);
  lua_Unsigned count = luaH_getn(t), alike = 0;
  if (count > luaH_realasize(t)) return 0;
  while (alike < count && (ttisstring(t->array) ? ttisstring(&t->array[alike]) : ttisnumber(&t->array[alike]))) alike++;
  if (alike < count) return 0;
  if (count > 1) qsort(t->array, count, sizeof(TValue), compare_keys);
  setbtvalue(value);
  return 1;
}

int ledge_has_same_keys(lua_State *L) {
  TValue *value = s2v(L->top.p - 1);
  if (!ttistable(value)) return 0;
  Table *t = hvalue(value);
  if (t->flags & SAME_KEYS) setbtvalue(value); else setbfvalue(value);
  t->flags |= SAME_KEYS;
  return 1;
}
#endif
