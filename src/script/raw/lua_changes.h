/* Ledge's changes to Lua. build.rs has every file of Lua include this one, and each says which it is: `lvm_c`. */

#if LUA_VERSION_RELEASE_NUM != 50409
#error "These macros stand in for names inside Lua 5.4.9. Check that each still does what it says."
#endif

/* The start of `Limits` in limits.rs. Every coroutine points to it; in a state that is no `Vm` it is NULL. */
typedef struct { int steps_left; char system_maths; } Shared;
#define SHARED(L) (*(Shared **)lua_getextraspace(L))
#define luai_userstateopen(L) (SHARED(L) = NULL)

/* Lua would seed its string hashes from addresses and the time, and `#t` on a table with holes follows them. */
#define luai_makeseed(L) 0x1ed6e000u

/* A weak table would let the collector change the game, so the collector looks for `WEAK_KEY` in place of `__mode`. */
#ifdef ltm_c
#include "lstring.h"
#define luaS_new(L, name) luaS_new(L, strcmp(name, "__mode") ? name : "the engine's __mode")
#endif

/* Each C library rounds these in its own way, so `math` and `^` use those of maths.rs. */
#if defined(lmathlib_c) || defined(lobject_c) || defined(lvm_c)
double ledge_sin(double), ledge_cos(double), ledge_tan(double), ledge_asin(double), ledge_acos(double),
  ledge_sinh(double), ledge_cosh(double), ledge_tanh(double), ledge_exp(double), ledge_log(double),
  ledge_log2(double), ledge_log10(double), ledge_atan2(double, double), ledge_pow(double, double);
#define PORTABLE(name, ...) (SHARED(L) && SHARED(L)->system_maths ? name(__VA_ARGS__) : ledge_##name(__VA_ARGS__))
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
