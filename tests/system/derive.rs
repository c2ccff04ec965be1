//! Declaring parts, layouts and affectors.

use motes::prelude::*;

#[derive(Part, Debug, PartialEq)]
#[part(default = 20.0)]
struct Heat(f32);

#[derive(Part)]
struct Team {
    r#type: u32,
}

#[derive(Part)]
pub(crate) struct Uv(Vec2);

#[derive(Part)]
struct Lean(Quat);

#[derive(Particle)]
struct Body(Pos, Vel);

#[derive(Particle)]
struct Ember<Extra: Part> {
    r#ref: Heat,
    #[particle(flatten)]
    body: Body,
    extra: Extra,
}

mod no_prelude {
    #![no_implicit_prelude]

    /// Has the name of another part, and is not that part.
    #[derive(::motes::Part)]
    pub struct Heat(pub f32);

    #[derive(::motes::Particle)]
    pub(crate) struct Both(pub Heat, pub(super) super::Uv);

    #[::motes::affector]
    pub fn warm<P: ::motes::Has<Heat>, L: ::motes::Lanes>(p: &mut ::motes::Batch<P, L>, by: f32) {
        p.set::<Heat>(p.get::<Heat>() + by);
    }
}

#[test]
fn a_layout_pays_only_for_its_parts() {
    assert_eq!((<Parts![]>::PARTS, <Parts![]>::BYTES), (0, 0));
    assert_eq!((Body::PARTS, Body::BYTES), (2, 24));
    assert_eq!((Ember::<Team>::PARTS, Ember::<Team>::BYTES), (4, 32));
    assert_eq!((no_prelude::Both::BYTES, <Parts![Lean, Color8]>::BYTES), (12, 20));
}

#[test]
fn parts_start_at_their_defaults() {
    let mut system = System::<Parts![Heat, Team, Lean]>::builder(1).build().unwrap();
    system.burst(Burst::new(1)).unwrap();
    system.step(1e6).unwrap();
    let born = system.get(0).expect("a layout without `Life` does not age");
    assert_eq!((born.get::<Heat>(), born.get::<Team>(), born.get::<Lean>()), (20.0, 0, Quat::IDENTITY));
    assert_eq!(born.try_get::<Pos>(), None);
}

#[test]
fn flattened_generic_layouts_go_in_and_come_out_whole() {
    let mut system = System::builder(4).on_update(Advance).build().unwrap();
    system.push(Ember { r#ref: Heat(3.0), body: Body(Pos(Vec3::X), Vel(Vec3::Y)), extra: Team { r#type: 9 } }).unwrap();
    system.column_mut::<Heat>()[0] += 1.0;
    system.step(2.0).unwrap();
    let ember: Ember<Team> = system.iter().next().unwrap();
    assert_eq!((ember.r#ref, ember.body.0.0, ember.extra.r#type), (Heat(4.0), vec3(1.0, 2.0, 0.0), 9));
    assert_eq!(system.column::<Pos>(), [[1.0], [2.0], [0.0]]);
    assert!(system.get(1).is_none());
}

#[test]
fn parts_of_one_name_from_two_modules_are_distinct() {
    let builder = System::<Parts![Heat, no_prelude::Heat]>::builder(1);
    let mut system = builder.on_update(no_prelude::warm(1.0)).build().unwrap();
    system.push(Particle::from_defaults()).unwrap();
    system.step(1.0).unwrap();
    assert_eq!((system.column::<Heat>()[0], system.column::<no_prelude::Heat>()[0]), (20.0, 1.0));
}

#[test]
fn a_layout_holds_32_parts() {
    macro_rules! wide_layout {
        ($($name:ident)*) => {
            $(#[derive(Part)] struct $name(f32);)*
            type Wide = Parts![$($name),*];
        };
    }
    wide_layout!(A B C D E F G H I J K L M N O P Q R S T U V W X Y Z Aa Ab Ac Ad Ae Af);
    let mut wide = Wide::from_defaults();
    wide.set::<Af>(2.0);
    assert_eq!((Wide::PARTS, wide.get::<Af>(), wide.get::<A>()), (32, 2.0, 0.0));
}

#[test]
fn instances_are_written_into_the_callers_type() {
    #[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
    #[repr(C)]
    struct Sprite([f32; 3]);

    let mut system = crate::system(20, 1.0);
    (0..10).for_each(|x| system.burst(Burst::new(1).at(Vec3::X * x as f32)).unwrap());
    system.step(0.1).unwrap();
    let mut sprites = [Sprite([-1.0; 3]); 11];
    assert_eq!(system.write_instances(&mut sprites[..3], |mote| Sprite(mote.get::<Pos>().into())), 3);
    assert_eq!(system.write_instances(&mut sprites, |mote| Sprite(mote.get::<Pos>().into())), 10);
    assert_eq!(crate::sorted(&sprites.map(|sprite| sprite.0[0])), (-1..10).map(|x| x as f32).collect::<Vec<_>>());
}

#[test]
fn systems_and_effects_can_cross_threads() {
    fn on_another_thread<T: Send + Sync + std::fmt::Debug>(value: T) -> String {
        std::thread::scope(|scope| scope.spawn(|| format!("{value:?}")).join().unwrap())
    }
    let mut effect = Effect::new();
    effect.add(crate::system(7, 1.0));
    assert!(on_another_thread(effect).contains("capacity: 7"));
}
