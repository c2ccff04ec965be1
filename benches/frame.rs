//! What drawing costs the CPU: packing, depth sorting and a whole frame. Run it with `cargo bench --bench frame`.
//!
//! The contestants of each row take turns, so that a busy machine slows them alike. Figures are medians of wall time.
//! It uses only what the first release had, so that `scripts/race-release` can build it against that too.

use std::hint::black_box;
use std::time::Instant;

use motes::prelude::*;
use motes::render::{Draw, Renderer, Target, View, open_device};
use motes::wgpu::{self, Features};

const MILLION: usize = 1_000_000;
const ROUNDS: usize = 31;
const DT: f32 = 1.0 / 60.0;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;
type Droplet = Parts![Pos, Vel, Color, Size, Life];
type Comet = Parts![Pos, Vel, Color, Life, Id];

fn main() -> Result {
    let mut host = Host::new(Features::empty())?;
    packing(&mut host)?;
    sorting(&mut host)?;
    many_systems(&mut host)?;
    trails(&mut host, "trails", -100.0, Material::additive())?;
    trails(&mut host, "trails with alpha", -100.0, Material::alpha())?;
    trails(&mut host, "trails that bounce", 0.0, Material::additive())?;
    ribbons(&mut host)?;
    [100_000, MILLION].into_iter().try_for_each(|count| whole_frame(&mut host, count, ""))?;
    rayon::ThreadPoolBuilder::new().num_threads(2).build()?.install(|| two_threads(&mut host))?;
    if host.features.contains(Features::MAPPABLE_PRIMARY_BUFFERS) {
        let mut host = Host::new(Features::MAPPABLE_PRIMARY_BUFFERS)?;
        [100_000, MILLION].into_iter().try_for_each(|count| whole_frame(&mut host, count, ", mappable"))?;
    }
    Ok(())
}

/// Times all of `prepare`: packing, the copy into staging memory and recording the upload.
fn packing(host: &mut Host) -> Result {
    let (droplets, material) = (fountain(MILLION, false)?, Material::additive());
    host.upload([droplets.draw(&material)]);
    let from = vec![1u8; host.renderer.stats().uploaded_bytes as usize];
    let mut to = from.clone();
    let [pack, copy] = medians(|| {
        [host.upload([droplets.draw(&material)])[0], milliseconds(|| black_box(&mut to).copy_from_slice(&from))]
    });
    println!("packing a million: {pack:.2} ms, memcpy {copy:.2} ms: {:.2} times as long", pack / copy);
    Ok(())
}

/// The cost of sorting is all that `prepare` takes longer for it, which includes moving the instances.
fn sorting(host: &mut Host) -> Result {
    let (droplets, materials) = (fountain(MILLION, false)?, [Material::additive(), Material::alpha()]);
    let depths = Vec::from_iter(droplets.iter().map(|droplet| droplet.get::<Pos>().z).zip(0u32..));
    let [ours, standard] = medians(|| {
        let [unsorted, sorted] = materials.each_ref().map(|material| host.upload([droplets.draw(material)])[0]);
        let mut pairs = depths.clone();
        [sorted - unsorted, milliseconds(|| black_box(&mut pairs).sort_unstable_by(|a, b| a.0.total_cmp(&b.0)))]
    });
    println!(
        "sorting a million: {ours:.2} ms, sort_unstable_by {standard:.2} ms: {:.2} times as fast",
        standard / ours
    );
    Ok(())
}

fn many_systems(host: &mut Host) -> Result {
    let (one, material) = (fountain(100_000, false)?, Material::additive());
    let many = (0..1000).map(|_| Ok((fountain(100, false)?, material.clone()))).collect::<Result<Vec<_>>>()?;
    let [many, one] = medians(|| {
        let draws = many.iter().map(|(system, material)| system.draw(material));
        [host.upload(draws)[0], host.upload([one.draw(&material)])[0]]
    });
    println!("preparing 1,000 systems of 100: {many:.2} ms, one {one:.2} ms: {:.2} times as long", many / one);
    Ok(())
}

fn whole_frame(host: &mut Host, count: usize, device: &str) -> Result {
    for (order, material) in [("unsorted", Material::additive()), ("sorted", Material::alpha())] {
        let mut droplets = fountain(count, false)?;
        let [whole, step, prepare, upload] = medians(|| host.frame(&mut droplets, &material));
        println!(
            "{order} frame of {count}{device}: {whole:.3} ms, step {step:.2}, prepare {prepare:.2}, upload {upload:.2}"
        );
    }
    Ok(())
}

fn two_threads(host: &mut Host) -> Result {
    let (mut systems, material) = ([fountain(MILLION, true)?, fountain(MILLION, false)?], Material::alpha());
    let [two, one] = medians(|| systems.each_mut().map(|system| host.frame(system, &material)[0]));
    println!("sorted frame of a million on two threads: {two:.2} ms, one {one:.2} ms: {:.2} times as fast", one / two);
    Ok(())
}

/// Half a second of trail behind each of 30,000 particles.
fn trails(host: &mut Host, name: &str, ground: f32, material: Material<Comet>) -> Result {
    let birth = (Spray::new(Vec3::Y, 0.3, 8.0..10.0), Lifetime::new(1.5..2.5));
    let ground = Collide::new(Plane::new(Vec3::Y * ground, Vec3::Y)).bounce(0.5);
    let comets = System::<Comet>::builder(34_000).seed(1).on_birth(birth);
    let mut comets = comets.on_update((Gravity(Vec3::Y * -9.8), Advance, ground)).build()?;
    comets.add_emitter(Emitter::new(Rate(15_000.0)))?;
    let mut trails = Trails::new(0.5, material.size(0.02));
    let mut record = |trails: &mut Trails<_>| {
        comets.step(DT).expect("the step is valid");
        milliseconds(|| trails.record(&comets))
    };
    (0..300).for_each(|_| _ = record(&mut trails));
    let [recording, preparing] = medians(|| [record(&mut trails), host.upload([trails.draw()])[0]]);
    println!("recording 30,000 {name}: {recording:.3} ms");
    println!("preparing 30,000 {name}: {preparing:.2} ms");
    Ok(())
}

fn ribbons(host: &mut Host) -> Result {
    let birth = (Spray::new(Vec3::Y, 0.1, 1.0..1.2), Lifetime::new(2.0));
    let beads = System::<Parts![Pos, Vel, Color, Life, Id, Owner]>::builder(110_000).seed(1).on_birth(birth);
    let (mut beads, material) = (beads.on_update(Advance).build()?, Material::additive().size(0.02).ribbon());
    (0..1000).try_for_each(|_| beads.add_emitter(Emitter::new(Rate(50.0))).map(drop))?;
    beads.prewarm(5.0)?;
    let [preparing] = medians(|| {
        beads.step(DT).expect("the step is valid");
        [host.upload([beads.draw(&material)])[0]]
    });
    println!("preparing 1,000 ribbons of 100: {preparing:.2} ms");
    Ok(())
}

/// A steady fountain of about `count` particles.
fn fountain(count: usize, is_parallel: bool) -> Result<System<Droplet>> {
    let builder = System::<Droplet>::builder(count + count / 8)
        .seed(1)
        .on_birth((Spray::new(Vec3::Y, 0.3, 8.0..10.0), Lifetime::new(1.5..2.5), set::<Size>(0.02..0.05)))
        .on_update((Gravity(Vec3::Y * -9.8), Advance, over_life::<Color>([Vec4::ONE, vec4(0.1, 0.3, 1.0, 0.0)])));
    let mut droplets = if is_parallel { builder.parallel() } else { builder }.build()?;
    droplets.add_emitter(Emitter::new(Rate(count as f32 / 2.0)))?;
    droplets.prewarm(3.0)?;
    Ok(droplets)
}

struct Host {
    /// Those of the adapter.
    features: Features,
    device: wgpu::Device,
    queue: wgpu::Queue,
    renderer: Renderer,
    view: View,
}

impl Host {
    fn new(required_features: Features) -> Result<Self> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let (adapter, ..) = open_device(&instance, None)?;
        println!("adapter: {}", adapter.get_info().name);
        let wanted = wgpu::DeviceDescriptor { required_features, ..Default::default() };
        let (device, queue) = pollster::block_on(adapter.request_device(&wanted))?;
        let renderer = Renderer::new(&device, &queue, Target::new(wgpu::TextureFormat::Rgba16Float));
        let view = Camera::look_at([3.0, 4.0, 14.0], Vec3::Y * 2.0).view([1920, 1080]);
        Ok(Self { features: adapter.features(), device, queue, renderer, view })
    }

    /// The time of a whole frame, and then that of its step, its preparation and its upload.
    fn frame(&mut self, droplets: &mut System<Droplet>, material: &Material<Droplet>) -> [f64; 4] {
        let step = milliseconds(|| droplets.step(DT).expect("the step is valid"));
        let [prepare, upload] = self.upload([droplets.draw(material)]);
        [step + prepare + upload, step, prepare, upload]
    }

    /// The time spent preparing, and then waiting for the device to take the instances. Nothing is rasterised.
    fn upload<'a>(&mut self, draws: impl IntoIterator<Item = Draw<'a>>) -> [f64; 2] {
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let prepare =
            milliseconds(|| self.renderer.prepare(&mut encoder, &self.view, draws).expect("the material is valid"));
        let upload = milliseconds(|| {
            self.queue.submit([encoder.finish()]);
            self.device.poll(wgpu::PollType::wait_indefinitely()).expect("the device is alive");
        });
        [prepare, upload]
    }
}

fn milliseconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1e3
}

fn medians<const N: usize>(mut round: impl FnMut() -> [f64; N]) -> [f64; N] {
    let mut rounds: Vec<_> = (0..ROUNDS).map(|_| round()).collect();
    std::array::from_fn(|contestant| {
        rounds.sort_by(|a, b| a[contestant].total_cmp(&b[contestant]));
        rounds[ROUNDS / 2][contestant]
    })
}
