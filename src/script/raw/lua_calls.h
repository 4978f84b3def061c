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
