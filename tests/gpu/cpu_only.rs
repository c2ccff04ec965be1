//! What the compiler says about pieces that cannot become a shader. The `.stderr` files are text that users read.

use motes::prelude::*;

#[test]
fn pieces_that_run_plain_rust_are_refused_on_the_gpu() {
    trybuild::TestCases::new().compile_fail("tests/gpu/cpu_only/*.rs");

    // The same programs compile for the CPU, so they fail for no other reason.
    let _ = System::<Parts![Pos], Cpu>::builder(1).on_update(each(|_: &mut Parts![Pos], _: &mut Tick| ()));
    let _ = System::<Parts![Size], Cpu>::builder(1).on_birth(set_from::<Size>(motes::rand_distr::Exp1));
    let _ = System::<Parts![Pos, Vel], Cpu>::builder(1).on_update((Advance, Collide::new(Rays)));
    let _ = System::<Parts![Pos], Cpu>::builder(1).listen([EventKind::Death], 8);
}
