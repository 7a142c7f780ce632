#include "server/script/maths.h"

#include <float.h>
#include <lauxlib.h>
#include <math.h>
#include <mpfr.h>

#include "common/base/scalar.h"
#include "server/script/budget.h"

enum {
    STEPS_A_SUM = 150,
    STEPS_AN_AWKWARD_SUM = 2000, // with a number so large or small that it takes many more digits
};

typedef struct Function {
    const char *name;
    int (*of_one)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t);
    int (*of_two)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t);
} Function;

static bool is_awkward(double x) {
    return x != 0 && !(fabs(x) > 1e-18 && fabs(x) < 1e18);
}

static int evaluate(lua_State *lua) {
    const Function *function = lua_touserdata(lua, lua_upvalueindex(1));
    double first = luaL_checknumber(lua, 1);
    double second = function->of_two ? luaL_checknumber(lua, 2) : 0;
    budget_charge(lua,
                  is_awkward(first) || is_awkward(second) ? STEPS_AN_AWKWARD_SUM : STEPS_A_SUM);
    MPFR_DECL_INIT(x, DBL_MANT_DIG);
    MPFR_DECL_INIT(y, DBL_MANT_DIG);
    mpfr_set_d(x, first, MPFR_RNDN);
    mpfr_set_d(y, second, MPFR_RNDN);
    if (function->of_two) {
        function->of_two(x, x, y, MPFR_RNDN);
    } else {
        function->of_one(x, x, MPFR_RNDN);
    }
    lua_pushnumber(lua, mpfr_nan_p(x) ? fabs((double)NAN) : mpfr_get_d(x, MPFR_RNDN));
    return 1;
}

void maths_add_natives(lua_State *lua) {
    static const Function FUNCTIONS[] = {
        {"sin", .of_one = mpfr_sin},   {"cos", .of_one = mpfr_cos},
        {"tan", .of_one = mpfr_tan},   {"asin", .of_one = mpfr_asin},
        {"acos", .of_one = mpfr_acos}, {"atan", .of_two = mpfr_atan2},
        {"exp", .of_one = mpfr_exp},   {"log", .of_one = mpfr_log},
        {"log2", .of_one = mpfr_log2}, {"log10", .of_one = mpfr_log10},
        {"pow", .of_two = mpfr_pow},
    };
    lua_newtable(lua);
    for (const Function *function = FUNCTIONS; function < FUNCTIONS + COUNT_OF(FUNCTIONS);
         function++) {
        lua_pushlightuserdata(lua, (void *)function);
        lua_pushcclosure(lua, evaluate, 1);
        lua_setfield(lua, -2, function->name);
    }
    lua_setfield(lua, -2, "exact");
}
