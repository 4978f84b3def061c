/* Ledge's changes to Lua. build.rs has every file of Lua include this one, and each says which it is: `lvm_c`. */

#if LUA_VERSION_RELEASE_NUM != 50409
#error "These macros stand in for names inside Lua 5.4.9. Check that each still does what it says."
#endif

/* The start of `Limits` in limits.rs. Every coroutine points to it; in a state that is no `Vm` it is NULL. */
typedef struct { lua_Integer last_looked_at; int steps_left; char as_first_release; } Shared;
#define SHARED(L) (*(Shared **)((char *)(L) - LUA_EXTRASPACE))
#define luai_userstateopen(L) (SHARED(L) = NULL)
/* A recording of format 1 replays with Lua as it was. */
#define IS_CORRECTED(L) (SHARED(L) && !SHARED(L)->as_first_release)

#include "lua_tables.h"

/* Lua would seed its string hashes from addresses and the time, and `#t` on a table with holes follows them. */
#define luai_makeseed(L) 0x1ed6e000u

/* A weak table would let the collector change the game, so the collector looks for `WEAK_KEY` in place of `__mode`. */
#ifdef ltm_c
#include "lstring.h"
#define luaS_new(L, name) luaS_new(L, strcmp(name, "__mode") ? name : "the engine's __mode")
#endif

/* The collector visits every coroutine in its one step that cannot be split. A small stack is not worth measuring. */
#ifdef lgc_c
#include "ldo.h"
#define luaD_shrinkstack(L) (stacksize(L) > 4 * BASIC_STACK_SIZE ? luaD_shrinkstack(L) : (void)0)
#endif

/* Each C library rounds these in its own way, so `math` and `^` use those of maths.rs. */
#if defined(lmathlib_c) || defined(lobject_c) || defined(lvm_c)
double ledge_sin(double), ledge_cos(double), ledge_tan(double), ledge_asin(double), ledge_acos(double),
  ledge_sinh(double), ledge_cosh(double), ledge_tanh(double), ledge_exp(double), ledge_log(double),
  ledge_log2(double), ledge_log10(double), ledge_atan2(double, double), ledge_pow(double, double);
#define PORTABLE(name, ...) (IS_CORRECTED(L) ? ledge_##name(__VA_ARGS__) : name(__VA_ARGS__))
#undef log2
#define sin(x) PORTABLE(sin, x)
#define cos(x) PORTABLE(cos, x)
#define tan(x) PORTABLE(tan, x)
#define asin(x) PORTABLE(asin, x)
#define acos(x) PORTABLE(acos, x)
#define sinh(x) PORTABLE(sinh, x)
#define cosh(x) PORTABLE(cosh, x)
#define tanh(x) PORTABLE(tanh, x)
#define exp(x) PORTABLE(exp, x)
#define log(x) PORTABLE(log, x)
#define log2(x) PORTABLE(log2, x)
#define log10(x) PORTABLE(log10, x)
#define atan2(y, x) PORTABLE(atan2, y, x)
#define pow(x, y) PORTABLE(pow, x, y)
#endif

/* The sign of a NaN depends on the processor, so `..`, `string.format` and `string.pack` see one NaN only. */
#if defined(lapi_c) || defined(lauxlib_c) || defined(lvm_c)
static lua_Number one_nan(lua_State *L, lua_Number number) {
  static const union { lua_Unsigned bits; lua_Number number; } plain = { 0x7ff8000000000000u };
  return number != number && IS_CORRECTED(L) ? plain.number : number;
}
#ifdef lauxlib_c
#define lua_tonumberx(L, index, is_number) one_nan(L, lua_tonumberx(L, index, is_number))
#else
#define luaO_tostring(L, o) (ttisfloat(o) ? (void)(val_(o).n = one_nan(L, fltvalue(o))) : (void)0, luaO_tostring(L, o))
#endif
#endif

/* Text compares by its bytes, whatever locale a library in the process has set. */
#ifdef lvm_c
#undef strcoll
#define strcoll strcmp
#endif

/* The time limit's hook does not run inside a C function, so Lua's long loops count steps and look at the clock. */
void ledge_check_time(lua_State *L);
#define STEP(L) (SHARED(L) && --SHARED(L)->steps_left < 0 ? ledge_check_time(L) : (void)0)

#ifdef ltablib_c
#define lua_geti(L, list, index) (STEP(L), lua_geti(L, list, index))
#endif

#ifdef lstrlib_c
/* Each try at a match starts with an `l_unlikely`. Outside the matcher, whose state is `ms`, it finds this one. */
static const struct { lua_State *L; } *const ms = NULL;
#undef l_unlikely
#define l_unlikely(condition) (ms ? STEP(ms->L) : (void)0, luai_unlikely(condition))
/* A search for plain text loops over `memchr`. Its definition (`const char *s1`) and its call (`s + init`) gain `L`. */
#define memchr(text, byte, length) (STEP(L), memchr(text, byte, length))
#define lmemfind(text, ...) lmemfind(WITH_STATE_##text, __VA_ARGS__)
#define WITH_STATE_const lua_State *L, const
#define WITH_STATE_s L, s
#endif

#include "lua_calls.h"
#include "lua_fields.h"
