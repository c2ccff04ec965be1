//! An effect from a file against the same one composed at compile time, with only the parts that it needs:
//! `cargo bench --features file --bench file`.

mod race;

use motes::file::{EffectFile, Loader, Registry};
use motes::prelude::*;

const DT: f32 = 1.0 / 60.0;

const BIRTH: &str = "spray(angle: 20, speed: (8, 12)), lifetime((1.5, 2.5))";
const COLORS: &str = "color_over_life([(1, 0.9, 0.5, 1), (0.2, 0.3, 1, 0)])";

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

#[derive(Part)]
struct Heat(f32);

#[affector]
fn buoyancy<P: Has<Vel> + Has<Heat>, L: Lanes>(p: &mut Batch<P, L>, lift: f32) {
    let rise = p.get::<Heat>() * lift * p.dt();
    p.get_mut::<Vel>().y += rise;
}

fn load(text: &str) -> Result<EffectFile> {
    let registry = Registry::new().part::<Heat>("heat").update::<Buoyancy>("buoyancy");
    Ok(Loader::new().registry(&registry).read("the effect", text.as_bytes(), |_| None)?)
}

fn main() -> Result {
    // The first fits in the cache, and the second does not on most machines.
    [10_000, 100_000].into_iter().try_for_each(effects)?;
    pool("a pool of 200", false)?;
    pool("a pool of 200, each with its own wind", true)
}

fn effects(live: usize) -> Result {
    let capacity = live + live / 8;
    let birth = (Spray::new(Vec3::Y, 20f32.to_radians(), 8.0..12.0), Lifetime::new(1.5..2.5));
    let colors = over_life::<Color>([vec4(1.0, 0.9, 0.5, 1.0), vec4(0.2, 0.3, 1.0, 0.0)]);

    let fountain = System::<Parts![Pos, Vel, Life, Color]>::builder(capacity).seed(1).on_birth(birth);
    let fountain = fountain.on_update((Gravity::EARTH, Advance, colors.clone())).build()?;
    compare("the fountain", fountain, BIRTH, &format!("gravity((0, -9.81)), advance, {COLORS}"))?;

    // The hardest case: many pieces, each of which does little.
    let spinning = System::<Parts![Pos, Vel, Life, Color, Rotation, Spin]>::builder(capacity).seed(1);
    let spinning = spinning.on_birth((birth, set::<Spin>(0.0..90f32.to_radians())));
    let spinning = spinning.on_update((Gravity::EARTH, Advance, Spinning, colors.clone())).build()?;
    let update = format!("gravity((0, -9.81)), advance, spin, {COLORS}");
    compare("the fountain with spin", spinning, &format!("{BIRTH}, spin((0, 90))"), &update)?;

    let air = (Gravity::EARTH, Wind::new(Vec3::X, 0.5), Drag(0.2), Advance, colors.clone());
    let blown = System::<Parts![Pos, Vel, Life, Color]>::builder(capacity).seed(1).on_birth(birth);
    let update = format!("gravity((0, -9.81)), wind(velocity: (1, 0), drag: 0.5), drag(0.2), advance, {COLORS}");
    compare("the fountain with wind and drag", blown.on_update(air).build()?, BIRTH, &update)?;

    let hot = System::<Parts![Pos, Vel, Life, Color, Heat]>::builder(capacity).seed(1);
    let hot = hot.on_birth((birth, set::<Heat>(0.0..1.0))).on_update((buoyancy(2.0), Advance, colors.clone()));
    let update = format!("buoyancy(lift: 2), advance, {COLORS}");
    compare("the game's own part and affector", hot.build()?, &format!("{BIRTH}, heat((0, 1))"), &update)?;

    // The pieces that an imported file comes to.
    type Sprite = Parts![Pos, Vel, Life, Color, Start<Color>, End<Color>, Size, Start<Size>, End<Size>];
    let ends = (set::<Color>(Vec4::ZERO..Vec4::ONE), set::<End<Color>>(Vec4::ZERO..Vec4::ONE));
    let sizes = (set::<Size>(1.0..2.0), set::<End<Size>>(0.0..1.0));
    let sprites = System::<Sprite>::builder(capacity).seed(1).on_birth((birth, ends, sizes));
    let blends = (start_to_end::<Color>(), start_to_end::<Size>());
    let sprites = sprites.on_update((Gravity::EARTH, Advance, blends)).build()?;
    let any = "(min: (0, 0, 0, 0), max: (1, 1, 1, 1))";
    let ends = format!("{BIRTH}, color({any}), end_color({any}), size((1, 2)), end_size((0, 1))");
    compare("an import's pieces", sprites, &ends, "gravity((0, -9.81)), advance, color_to_end, size_to_end")?;

    let motion = (Gravity::EARTH, CurlNoise::new(20.0, 3.0), Advance, Collide::new(Plane::GROUND));
    let heavy = System::<Parts![Pos, Vel, Life, Color, Size]>::builder(capacity).seed(1).on_birth(birth);
    let heavy = heavy.on_update((motion, colors, over_life::<Size>([0.0, 1.0, 0.2]))).build()?;
    let motion = "gravity((0, -9.81)), curl_noise(strength: 20, size: 3), advance, collide(solids: [plane()])";
    compare(
        "curl noise, a collider and two curves",
        heavy,
        BIRTH,
        &format!("{motion}, {COLORS}, size_over_life([0, 1, 0.2])"),
    )
}

fn compare<P: Has<Pos>>(name: &str, mut composed: System<P>, birth: &str, update: &str) -> Result {
    let capacity = composed.capacity();
    let live = capacity / 9 * 8;
    let name = format!("{name}, with {live}");
    if !race::wanted(&name) {
        return Ok(());
    }
    let rate = live as f32 / 2.0;
    let system = format!("capacity: {capacity}, emitters: [(rate: {rate})], birth: [{birth}], update: [{update}]");
    let file = load(&format!("(version: 2, systems: [({system})])"))?;
    let mut loaded = file.spawner().seed(1).spawn()?;
    composed.add_emitter(Emitter::new(Rate(rate)))?;
    (0..300).try_for_each(|_| composed.step(DT).and(loaded.step(DT)))?;
    let places = loaded.particles::<Parts![Pos]>(0)?.into_iter().map(|particle| particle.get::<Pos>());
    assert!(places.eq(composed.iter().map(|particle| particle.get::<Pos>())), "the two effects must be the same");

    race::race(
        &format!("{name}, from a file against composed"),
        || loaded.step(DT).map(|()| loaded.counters().alive).expect("the step is valid"),
        || composed.step(DT).map(|()| composed.len()).expect("the step is valid"),
    );
    Ok(())
}

/// Flames, sparks and the smoke of their deaths, with about `100 * size` particles each.
fn brazier(size: usize) -> Result<EffectFile> {
    let system = |life: f32, more: &str| {
        let (capacity, shortest, longest) = (160 * size, 0.5 * life, 1.5 * life);
        format!(
            r#"(
                capacity: {capacity},
                birth: [disc(radius: 0.3), spray(angle: 20, speed: (1, 2)), lifetime(({shortest}, {longest}))],
                update: [gravity((0, 2)), wind(velocity: param("wind")), advance, {COLORS}, size_over_life([0.1, 0.4])],
                {more}
            )"#
        )
    };
    let emitter = |rate| format!("emitters: [(rate: {}, random_phase: true)],", rate * size);
    let sparks = emitter(50) + r#"sub_emitters: [(on: death, system: "2")]"#;
    let systems = [system(1.0, &emitter(100)), system(2.0, &sparks), system(2.0, "")].join(", ");
    load(&format!(r#"(version: 2, parameters: [vector(name: "wind", default: (0, 0))], systems: [{systems}])"#))
}

/// Both get a new wind in every frame.
fn pool(name: &str, has_own_winds: bool) -> Result {
    const PLAYS: usize = 200;
    if !race::wanted(name) {
        return Ok(());
    }
    let mut one = brazier(PLAYS)?.spawn(Vec3::ZERO)?;
    let mut pool = brazier(1)?.spawner().pool(PLAYS)?;
    for index in 0..PLAYS {
        let id = pool.play(Vec3::X * index as f32)?;
        if has_own_winds {
            pool.play_mut(id).set_parameter("wind", Vec3::Z * index as f32)?;
        }
    }
    (0..600).try_for_each(|_| one.step(DT).and(pool.step(DT)))?;
    race::race(
        &format!("{name}, against one effect with as many particles"),
        || {
            pool.set_parameter("wind", Vec3::X).expect("the file has it");
            pool.step(DT).map(|()| pool.counters().alive).expect("the step is valid")
        },
        || {
            one.set_parameter("wind", Vec3::X).expect("the file has it");
            one.step(DT).map(|()| one.counters().alive).expect("the step is valid")
        },
    );
    Ok(())
}
