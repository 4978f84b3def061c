//! What Lua calls in place of the C library's functions, so that every platform rounds alike: see `lua_changes.h`.

macro_rules! for_lua {
    ($($name:ident($($argument:ident),+))+) => {$(
        #[unsafe(export_name = concat!("ledge_", stringify!($name)))]
        extern "C" fn $name($($argument: f64),+) -> f64 {
            libm::$name($($argument),+)
        }
    )+};
}

for_lua! {
    sin(x) cos(x) tan(x) asin(x) acos(x) atan2(y, x) sinh(x) cosh(x) tanh(x) exp(x) log(x) log2(x) log10(x) pow(x, y)
}

#[cfg(test)]
mod tests {
    use crate::script::raw::vm::Vm;

    /// Every bit of 20,000 results of each expression. glibc gives another sum for each of them.
    const PINNED: &[(&str, i64)] = &[
        ("math.sin(x)", 361114),
        ("math.cos(x)", 3960492),
        ("math.tan(x)", 13727299),
        ("math.asin(x)", 2716760),
        ("math.acos(x)", 5053568),
        ("math.atan(x, y)", 4868868),
        ("math.sinh(x)", 5762696),
        ("math.cosh(x)", 6585113),
        ("math.tanh(x)", 4747048),
        ("math.exp(x)", 8596999),
        ("math.log(x)", 6910535),
        ("math.log(x, 2)", 1355386),
        ("math.log(x, 10)", 3300730),
        ("x ^ y", 9412488),
        ("load(('return %.17g ^ %d'):format(x, y))()", 9412488),
    ];

    #[test]
    fn results_are_the_same_bits_everywhere_unless_the_systems_are_asked_for() {
        let [portable, system] = [false, true].map(|is_wanted| {
            let vm = Vm::new().unwrap();
            vm.play_as_first_release(is_wanted);
            vm
        });
        let sum_of = |vm: &Vm, expression: &str| {
            let source = format!(
                "local sum = 0 for step = 1, 20000 do local x, y = step / 20001, 3 + step % 7 \
                 sum = sum * 31 + string.unpack('<i8', string.pack('<d', {expression})) end return sum & 0xffffff"
            );
            vm.lua().load(source).eval::<i64>().unwrap()
        };
        for &(expression, sum) in PINNED {
            assert_eq!(sum_of(&portable, expression), sum, "{expression}");
            if cfg!(all(target_os = "linux", target_env = "gnu")) {
                assert_ne!(sum_of(&system, expression), sum, "{expression}");
            }
        }
    }
}
