//! Which particle covers which.

use motes::prelude::*;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use crate::rig::*;

const RED_THEN_BLUE: [f32; 3] = [0.25, 0.0, 0.5];
const BLUE_THEN_RED: [f32; 3] = [0.5, 0.0, 0.25];

fn veil(z: f32, color: Vec4, age: f32) -> Mote {
    Mote { life: Life { age, lifetime: 100.0 }, ..mote(Vec3::Z * z, 2.0, color.with_w(0.5)) }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_nearer_particle_covers_the_farther_from_either_side() {
    let mut rig = Rig::new();
    let veils = system([veil(1.0, BLUE, 0.0), veil(-1.0, RED, 0.0)]);
    rig.render([veils.draw(&square(Blend::Alpha))]).assert_middle(RED_THEN_BLUE);
    rig.render([veils.draw(&square(Blend::Alpha).order(Order::Unsorted))]).assert_middle(BLUE_THEN_RED);
    rig.view = view_from([0.0, 0.0, -10.0], Vec3::ZERO);
    rig.render([veils.draw(&square(Blend::Alpha))]).assert_middle(BLUE_THEN_RED);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn thousands_of_particles_stack_by_depth() {
    // The nearer a square is, the smaller, so the right order leaves one ring for each of the 32 sizes.
    let particles = (0..5000).map(|index| index * 2741 % 5000).map(|rank| {
        let ring = (rank * 32 / 5000) as f32;
        plain([0.0, 0.0, rank as f32 / 300.0 - 8.0], 8.0 - ring / 4.0, vec4(ring / 32.0, 1.0, 0.0, 1.0))
    });
    let picture = Rig::new().draw(particles, &square(Blend::Alpha));
    (0..32).for_each(|ring| picture.assert_at(ring as f32 / 8.0 - 4.0, 0.0, [ring as f32 / 32.0, 1.0, 0.0]));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn age_orders_ignore_depth() {
    let mut rig = Rig::new();
    let veils = system([veil(-1.0, BLUE, 1.0), veil(1.0, RED, 2.0)]);
    rig.render([veils.draw(&square(Blend::Alpha).order(Order::OldestFirst))]).assert_middle(RED_THEN_BLUE);
    rig.render([veils.draw(&square(Blend::Alpha).order(Order::NewestFirst))]).assert_middle(BLUE_THEN_RED);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn equals_keep_their_order_when_a_death_moves_them() {
    let mut rig = Rig::new();
    for (order, expected) in
        [(Order::Depth, RED_THEN_BLUE), (Order::OldestFirst, RED_THEN_BLUE), (Order::NewestFirst, BLUE_THEN_RED)]
    {
        let doomed = Mote { life: Life::new(0.25), ..mote(Vec3::ZERO, 2.0, Vec4::ZERO) };
        let mut veils = system([doomed, veil(0.0, RED, 0.0), veil(0.0, BLUE, 0.0)]);
        for _ in 0..5 {
            rig.render([veils.draw(&square(Blend::Alpha).order(order))]).assert_middle(expected);
            veils.step(0.1).unwrap();
        }
        assert_eq!(veils.column::<Color>()[2], [1.0, 0.0], "the death has put blue first in storage");
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn ties_hold_where_ids_wrap_round() {
    let mut veils = system([veil(0.0, BLUE, 0.0), veil(0.0, RED, 0.0)]);
    veils.column_mut::<Id>().copy_from_slice(&[0, u32::MAX]);
    Rig::new().render([veils.draw(&square(Blend::Alpha))]).assert_middle(RED_THEN_BLUE);
}

/// Too many to sort in the cache. They are faint, so each of the layers on a pixel changes it. Some are out of view.
fn many_specks() -> Vec<Plain> {
    let mut random = StdRng::seed_from_u64(1);
    let speck = |_| {
        let pixel = vec2(random.random_range(0..80) as f32, random.random_range(0..64) as f32);
        // Half of them crowd into a thin slab, where many have the same depth.
        let depth = if random.random() { random.random_range(-9.0..9.0) } else { random.random_range(1.0..1.001) };
        let color = Vec3::from_array(random.random()).extend(0.1);
        plain(((pixel + 0.5) / PIXELS_A_UNIT - 4.0).extend(depth), 0.1, color)
    };
    (0..140_001).map(speck).collect()
}

/// Draws the specks sorted, with and without culling each, and compares with the standard sort.
fn assert_sorts_many(builder: motes::Builder<Plain>) {
    let (mut rig, mut specks, material) = (Rig::new(), many_specks(), Material::alpha().points());
    let mut shuffled = builder.build().unwrap();
    specks.iter().for_each(|&speck| shuffled.push(speck).unwrap());
    specks.sort_by(|a, b| (10.0 - b.get::<Pos>().z).total_cmp(&(10.0 - a.get::<Pos>().z)));
    let expected = rig.draw(specks, &material.clone().order(Order::Unsorted));

    assert!(rig.render([shuffled.draw(&material.clone().order(Order::Unsorted))]) != expected);
    assert!(rig.render([shuffled.draw(&material)]) == expected);
    assert!(rig.render([shuffled.draw(&material.cull_each())]) == expected);
    assert!((111_000..116_000).contains(&rig.renderer.stats().instances), "{:?}", rig.renderer.stats());
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_large_system_is_in_the_order_of_the_standard_sort() {
    assert_sorts_many(System::builder(150_000));
}

#[test]
#[cfg(feature = "rayon")]
#[ignore = "needs a graphics adapter"]
fn threads_give_the_same_order() {
    let threads = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    threads.install(|| assert_sorts_many(System::builder(150_000).parallel()));
}
