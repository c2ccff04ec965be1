//! The fused loop against a plain scalar model, on every instruction set.

use crate::{dump, seeded};
use motes::__private::Isa;
use motes::prelude::*;
use proptest::prelude::*;

#[derive(Part, Clone, Copy, Debug, PartialEq)]
struct Heat(f32);

#[derive(Particle, Clone, Copy, Debug, PartialEq)]
struct Ember {
    pos: Pos,
    vel: Vel,
    life: Life,
    heat: Heat,
    id: Id,
}

#[affector]
fn buoyancy<P: Has<Pos> + Has<Vel> + Has<Heat>, L: Lanes>(p: &mut Batch<P, L>, lift: f32, ceiling: f32) {
    let rise = p.get::<Heat>() * lift * p.dt();
    p.get_mut::<Vel>().y += rise;
    escape(ceiling).apply(p);
}

#[affector]
fn escape<P: Has<Pos>, L: Lanes>(p: &mut Batch<P, L>, ceiling: f32) {
    p.kill(p.get::<Pos>().y.gt(ceiling));
}

fn cool(ember: &mut Ember, tick: &mut Tick) {
    ember.heat.0 -= tick.dt();
    if ember.heat.0 < -2.0 {
        tick.kill();
    }
}

const GRAVITY: Vec3 = vec3(0.5, -9.81, -0.25);

fn model_step(ember: &mut Ember, dt: f32) -> bool {
    ember.life.age += dt;
    ember.vel.0.y += ember.heat.0 * 4.0 * dt;
    let escaped = ember.pos.0.y > 8.0;
    ember.heat.0 -= dt;
    ember.vel.0 += GRAVITY * dt;
    ember.pos.0 += ember.vel.0 * dt;
    !escaped && ember.heat.0 >= -2.0 && ember.life.age < ember.life.lifetime
}

fn ember() -> impl Strategy<Value = Ember> {
    let vector = || proptest::array::uniform3(-10f32..10.0).prop_map(Vec3::from);
    (vector(), vector(), 0f32..2.0, -2f32..2.0).prop_map(|(pos, vel, lifetime, heat)| Ember {
        pos: Pos(pos),
        vel: Vel(vel),
        life: Life::new(lifetime),
        heat: Heat(heat),
        id: Id(0),
    })
}

/// Around a batch, a tile and a block.
fn length() -> impl Strategy<Value = usize> {
    prop_oneof![8 => 0..=18usize, 2 => 510..=514usize, 1 => 8190..=8194usize]
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn every_instruction_set_matches_the_scalar_model_exactly(
        embers in length().prop_flat_map(|len| proptest::collection::vec(ember(), len)),
        steps in proptest::collection::vec((0.001f32..0.4, 0..40u32), 1..6),
    ) {
        let newborn = Ember { vel: Vel(Vec3::X), life: Life::new(0.3), heat: Heat(1.0), ..Ember::from_defaults() };
        for isa in Isa::available() {
            let mut system = System::<Ember>::builder(embers.len() + 200)
                .isa(isa)
                .on_birth((set::<Vel>(Vec3::X), Lifetime::new(0.3), set::<Heat>(1.0)))
                .on_update((buoyancy(4.0, 8.0), each(cool), Gravity(GRAVITY), Advance))
                .build()?;
            let mut ids = (0..).map(Id);
            let mut model: Vec<_> = embers.iter().zip(&mut ids).map(|(&ember, id)| Ember { id, ..ember }).collect();
            embers.iter().try_for_each(|&ember| system.push(ember))?;

            for &(dt, births) in &steps {
                system.burst(Burst::new(births))?;
                system.step(dt)?;
                model.extend(ids.by_ref().take(births as usize).map(|id| Ember { id, ..newborn }));
                model.retain_mut(|ember| model_step(ember, dt));

                let mut stepped: Vec<_> = system.iter().collect();
                stepped.sort_by_key(|ember| ember.id.0);
                prop_assert_eq!(&stepped, &model);
                let centres = || model.iter().map(|ember| ember.pos.0);
                let reach = std::f32::consts::FRAC_1_SQRT_2.next_up();
                let bounds = centres().reduce(Vec3::min).zip(centres().reduce(Vec3::max));
                prop_assert_eq!(system.bounds().map(|b| (b.min, b.max)), bounds.map(|b| (b.0 - reach, b.1 + reach)));
            }
        }
    }
}

#[test]
#[ignore = "needs a processor with AVX2"]
fn instruction_sets_agree_bit_for_bit_on_a_random_effect() {
    assert_same_effect(Isa::all());
}

#[test]
#[cfg(feature = "avx512")]
#[ignore = "needs a processor with AVX-512"]
fn widths_agree_bit_for_bit_on_a_random_effect() {
    assert_same_effect(Isa::both_widths());
}

fn assert_same_effect(isas: [Isa; 2]) {
    let [older, newer] = isas.map(|isa| {
        let mut system = System::<Parts![Pos, Vel, Life, Color8]>::builder(3000)
            .isa(isa)
            .seed(7)
            .on_birth((Sphere::new(1.0), Spray::new(Vec3::Y, 1.0, 1.0..4.0), Lifetime::new(0.2..1.0)))
            .on_update((
                CurlNoise::new(3.0, 1.0),
                Drag(0.5),
                Advance,
                Collide::new((Plane::GROUND, Sphere::new(0.5).at(Vec3::Y))).friction(0.3),
                over_life::<Color8>([Color8([255, 9, 0, 255]), Color8([3, 200, 7, 99]), Color8([0; 4])]),
            ))
            .build()
            .unwrap();
        system.add_emitter(Emitter::new(Rate(2000.0)).at((Vec3::X, Quat::from_rotation_z(0.4)))).unwrap();
        crate::run(&mut system, 90, 1.0 / 60.0);
        (dump(&system), system.bounds())
    });
    assert!(newer.0.len() > 1000);
    assert_eq!(older, newer);
}
