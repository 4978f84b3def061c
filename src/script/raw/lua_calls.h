/* Calls, and the code that they run. */

/* A tail call to the engine's own Lua is made as an ordinary call.
 *
 * Lua keeps the caller of a C function on the stack, so an error in `return string.format(...)` names that line. Much of
 * the sandbox is written in Lua, and must do the same. The compiler has put a return after every tail call. */
#ifdef lvm_c
#include "ldo.h"
static int starts_as_engines(const char *name) { return name[0] == '=' && strncmp(name, "=[ledge]", 8) == 0; }
#define IS_ENGINES(f) (ttisLclosure(f) && starts_as_engines(getstr(clLvalue(f)->p->source)))
#define luaD_pretailcall(L, frame, f, count, delta) \
  (IS_ENGINES(s2v(f)) ? (frame = luaD_precall(L, f, LUA_MULTRET), -1) : luaD_pretailcall(L, frame, f, count, delta))
#endif

#ifdef lapi_c
#include "ldebug.h"

/* Beyond this depth the engine's own Lua has not been called by the game's. */
#define DEEPEST_CALLER 60

/* When a function's code was compiled, which may be long before the function was made. It replaces its argument. */
int ledge_birth_of_code(lua_State *L) {
  TValue *value = s2v(L->top.p - 1);
  if (L->top.p - 1 == L->ci->func.p || !ttisLclosure(value)) return 0;
  lua_Integer birth = birth_of(clLvalue(value)->p, sizeof(Proto));
  setivalue(value, birth);
  return 1;
}

/* The innermost line of the game's own code: its source, which starts with "@", and its number. Every timer asks, and
 * `debug.getinfo` would make a table for each level. */
int ledge_caller(lua_State *L) {
  CallInfo *call = L->ci;
  for (int depth = 0; call != &L->base_ci && depth <= DEEPEST_CALLER; call = call->previous, depth++) {
    const Proto *code = isLua(call) ? ci_func(call)->p : NULL;
    if (!code || !code->source || getstr(code->source)[0] != '@') continue;
    setsvalue2s(L, L->top.p, code->source);
    setivalue(s2v(L->top.p + 1), luaG_getfuncline(code, pcRel(call->u.l.savedpc, code)));
    L->top.p += 2;
    return 2;
  }
  return 0;
}
#endif

/* For calls.rs, which calls a handler for every entity in every tick. Each `int` is a place on the stack. */
#ifdef lapi_c
#include "ldo.h"

/* `lua_pcall` for a C function that stays in the caller's frame, and so shows in no traceback. */
int ledge_protect(lua_State *L, Pfunc work, void *data, int describe) {
  return luaD_pcall(L, work, data, savestack(L, L->top.p), savestack(L, L->ci->func.p + describe));
}

/* NULL unless it is in the array part of the table at `list`. */
static const TValue *listed_at(lua_State *L, int list, lua_Integer index) {
  Table *t = hvalue(s2v(L->ci->func.p + list));
  return l_castS2U(index) - 1u < t->alimit && !isempty(&t->array[index - 1]) ? &t->array[index - 1] : NULL;
}

/* Pushes `functions[function]` and `entities[entity]`, and returns the address of that table. Where that would take a
 * search, it pushes nothing and returns NULL. */
const void *ledge_push_method(lua_State *L, int functions, lua_Integer function, int entities, lua_Integer entity) {
  const TValue *first = listed_at(L, functions, function), *second = listed_at(L, entities, entity);
  if (!first || !second || !ttistable(second)) return NULL;
  StkId top = L->top.p;
  L->top.p = top + 2;
  setobj2s(L, top, first);
  setobj2s(L, top + 1, second);
  return hvalue(second);
}

/* Calls what that has pushed, with one more argument and for no result. */
void ledge_call_with_number(lua_State *L, lua_Number number) {
  StkId top = L->top.p++;
  setfltvalue(s2v(top), number);
  luaD_callnoyield(L, top - 2, 0);
}
#endif
