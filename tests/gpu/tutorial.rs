//! The tutorial quotes its example, and each step does what it says.

#[path = "../../examples/tutorial/steps.rs"]
mod steps;

use motes::prelude::*;

#[test]
fn the_page_quotes_all_the_code_of_its_example() {
    let page = include_str!("../../docs/tutorial.md").replace("\r\n", "\n");
    let quoted = page.split("```rust\n").skip(1).map(|block| block.split_once("```").unwrap().0);
    let source = include_str!("../../examples/tutorial/steps.rs").replace("\r\n", "\n");
    assert_eq!(Vec::from_iter(quoted).join("\n"), source.split_once("\n\n").unwrap().1);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn each_step_adds_what_it_says() {
    let mut offscreen = Offscreen::new(180, 80).unwrap();
    let gpu = Gpu::new(offscreen.device(), offscreen.queue()).unwrap();
    let effects =
        [steps::spray(), steps::bouncing(), steps::glowing(), steps::smoking::<Cpu>(&()), steps::smoking::<Gpu>(&gpu)];
    let empty = steps::picture(Effect::new(), &mut offscreen).unwrap();
    let [spray, bouncing, glowing, smoking, on_gpu] = effects.map(|effect| {
        let picture = steps::picture(effect.unwrap(), &mut offscreen).unwrap();
        let added = |x, y| {
            Vec3::from_array([0, 1, 2].map(|it| f32::from(picture.pixel(x, y)[it]) - f32::from(empty.pixel(x, y)[it])))
        };
        // The light in the top and the bottom half.
        [0..40, 40..80]
            .map(|rows| rows.flat_map(|y| (0..180).map(move |x| (x, y))).map(|(x, y)| added(x, y)).sum::<Vec3>())
    });
    assert!(spray[0].x > 3.0 * spray[1].x && bouncing[1].x > bouncing[0].x, "{spray:?} {bouncing:?}");
    assert!(glowing[1].x > 2.0 * glowing[1].z && smoking[1].z > 1.2 * glowing[1].z, "{glowing:?} {smoking:?}");
    assert!((on_gpu[1] / smoking[1]).abs_diff_eq(Vec3::ONE, 0.2), "{on_gpu:?} {smoking:?}");
}
