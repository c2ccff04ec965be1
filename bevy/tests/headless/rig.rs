//! The app, its cameras and what they draw.

use bevy::app::PluginsState;
use bevy::camera::{RenderTarget, ScalingMode};
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::gpu_readback::{Readback, ReadbackComplete};
use bevy::render::render_resource::{PollType, TextureFormat, TextureUsages};
use bevy::render::renderer::RenderDevice;
use bevy::time::TimeUpdateStrategy;
use bevy::window::ExitCondition;
use bevy::winit::WinitPlugin;
use bevy_motes::motes::file::EffectFile;
use bevy_motes::{EffectAsset, MotesPlugin, ParticleEffect, ParticleStats};
use std::sync::{Mutex, Once};
use std::time::{Duration, Instant};

/// A picture is 64 pixels and 8 units across, with the origin in its middle.
const SIDE: u32 = 64;
pub const STEP: f32 = 0.1;
pub const BLACK: Vec3 = Vec3::ZERO;
pub const RED: Vec3 = Vec3::X;
pub const GREEN: Vec3 = Vec3::Y;
pub const BLUE: Vec3 = Vec3::Z;

/// Everything that has been logged as a warning or an error, by any test.
static LOG: Mutex<Vec<u8>> = Mutex::new(Vec::new());

pub struct Rig {
    pub app: App,
    pub folder: tempfile::TempDir,
}

/// Every picture that a camera has drawn so far.
#[derive(Component, Default)]
pub struct Pictures(pub Vec<Picture>);

#[derive(Clone)]
pub struct Picture(Vec<u8>);

/// A file with one red square of two units that moves with its entity. `material` has the fields of its material.
pub fn square(material: &str) -> String {
    format!(
        r#"(version: 2, systems: [(capacity: 4, emitters: [(pulses: [(count: 1)], local: true)],
            birth: [lifetime(1000), size(2), color((1, 0, 0))], material: (texture: "white.png", {material}))])"#
    )
}

pub fn png(color: [u8; 4]) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    image::RgbaImage::from_pixel(1, 1, color.into()).write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

pub fn times_logged(text: &str) -> usize {
    String::from_utf8_lossy(&LOG.lock().unwrap()).matches(text).count()
}

struct LogWriter;

impl std::io::Write for LogWriter {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        eprint!("{}", String::from_utf8_lossy(bytes));
        LOG.lock().unwrap().write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

impl Rig {
    /// It renders on another thread, as an app does by default.
    pub fn new() -> Self {
        Self::with(|app, assets| {
            app.add_plugins(
                DefaultPlugins
                    .set(assets)
                    .set(WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() })
                    .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
                    .disable::<WinitPlugin>()
                    .disable::<LogPlugin>(),
            );
            app.add_plugins(MotesPlugin::default());
        })
    }

    /// An app with no renderer, as a server is.
    pub fn without_renderer() -> Self {
        Self::without_renderer_with(MotesPlugin::default())
    }

    pub fn without_renderer_with(plugin: MotesPlugin) -> Self {
        Self::with(|app, assets| {
            app.add_plugins((MinimalPlugins, TransformPlugin, assets, plugin));
        })
    }

    fn with(add_plugins: impl FnOnce(&mut App, AssetPlugin)) -> Self {
        static LOGGER: Once = Once::new();
        LOGGER.call_once(|| {
            let subscriber = bevy::log::tracing_subscriber::fmt().with_max_level(bevy::log::Level::WARN);
            subscriber.with_ansi(false).with_writer(|| LogWriter).init();
        });
        let (mut app, folder) = (App::new(), tempfile::tempdir().unwrap());
        let file_path = folder.path().to_str().unwrap().into();
        add_plugins(&mut app, AssetPlugin { file_path, watch_for_changes_override: Some(true), ..default() });
        app.insert_resource(ClearColor(Color::BLACK));
        while app.plugins_state() == PluginsState::Adding {
            std::thread::yield_now();
        }
        app.finish();
        app.cleanup();
        let mut rig = Self { app, folder };
        // The first update takes no time.
        rig.update(0.0);
        rig
    }

    pub fn world(&mut self) -> &mut World {
        self.app.world_mut()
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.world().spawn(bundle).id()
    }

    pub fn insert(&mut self, entity: Entity, bundle: impl Bundle) {
        self.world().entity_mut(entity).insert(bundle);
    }

    pub fn add(&mut self, asset: impl Into<EffectAsset>) -> ParticleEffect {
        ParticleEffect(self.world().add_asset(asset))
    }

    /// Any texture that `text` names is white.
    pub fn effect(&mut self, text: &str) -> ParticleEffect {
        let file: EffectFile =
            bevy_motes::motes::file::Loader::new().read("test", text.as_bytes(), |_| Some(png([255; 4]))).unwrap();
        self.add(file)
    }

    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        let path = self.folder.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }

    pub fn load(&mut self, path: &'static str) -> ParticleEffect {
        ParticleEffect(self.world().load_asset(path))
    }

    /// It waits for the device, so that the reports of GPU systems are never far behind.
    pub fn update(&mut self, seconds: f32) {
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f32(seconds)));
        self.app.update();
        if let Some(device) = self.world().get_resource::<RenderDevice>() {
            _ = device.poll(PollType::wait_indefinitely());
        }
        assert_eq!(self.app.should_exit(), None, "Bevy stops after an error of wgpu");
    }

    pub fn run(&mut self, steps: usize) {
        (0..steps).for_each(|_| self.update(STEP));
    }

    /// Runs frames in which no time passes.
    #[track_caller]
    pub fn wait_until(&mut self, mut is_done: impl FnMut(&mut Self) -> bool) {
        let start = Instant::now();
        while !is_done(self) {
            assert!(start.elapsed() < Duration::from_secs(120), "it never happened");
            self.update(0.0);
        }
    }

    pub fn stats(&self) -> ParticleStats {
        *self.app.world().resource()
    }

    pub fn camera_3d(&mut self, more: impl Bundle) -> Entity {
        let camera = self
            .camera((Camera3d::default(), Transform::from_xyz(0.0, 0.0, 10.0)), OrthographicProjection::default_3d());
        self.insert(camera, more);
        camera
    }

    pub fn camera_2d(&mut self, more: impl Bundle) -> Entity {
        let camera = self.camera(Camera2d, OrthographicProjection::default_2d());
        self.insert(camera, more);
        camera
    }

    fn camera(&mut self, kind: impl Bundle, projection: OrthographicProjection) -> Entity {
        let mut image = Image::new_target_texture(SIDE, SIDE, TextureFormat::Rgba8UnormSrgb, None);
        image.texture_descriptor.usage |= TextureUsages::COPY_SRC;
        let image: Handle<Image> = self.world().add_asset(image);
        let scaling_mode = ScalingMode::FixedVertical { viewport_height: 8.0 };
        let projection = Projection::Orthographic(OrthographicProjection { scaling_mode, ..projection });
        let plain = (Msaa::Off, Tonemapping::None, DebandDither::Disabled);
        let camera = self.spawn((kind, projection, plain, RenderTarget::from(image.clone()), Pictures::default()));
        let keep = move |read: On<ReadbackComplete>, mut pictures: Query<&mut Pictures>| {
            pictures.get_mut(camera).unwrap().0.push(Picture(read.data.clone()));
        };
        self.world().spawn(Readback::texture(image)).observe(keep);
        camera
    }

    pub fn pictures(&mut self, camera: Entity) -> Vec<Picture> {
        std::mem::take(&mut self.world().get_mut::<Pictures>(camera).unwrap().0)
    }

    /// What a camera shows now, once Bevy's own pipelines are ready and the picture has come back.
    pub fn picture(&mut self, camera: Entity) -> Picture {
        self.pictures(camera);
        self.wait_until(|rig| rig.world().get::<Pictures>(camera).unwrap().0.len() >= 8);
        self.pictures(camera).pop().unwrap()
    }

    /// An unlit square of Bevy's own, which faces the camera.
    pub fn mesh(&mut self, position: Vec3, side: f32, color: Vec3, alpha: f32) -> Entity {
        let alpha_mode = if alpha < 1.0 { AlphaMode::Blend } else { AlphaMode::Opaque };
        let base_color = LinearRgba::from_vec4(color.extend(alpha)).into();
        let material = self.world().add_asset::<StandardMaterial>(StandardMaterial {
            base_color,
            alpha_mode,
            unlit: true,
            ..default()
        });
        let mesh = self.world().add_asset(Rectangle::from_length(side));
        self.spawn((Mesh3d(mesh), MeshMaterial3d(material), Transform::from_translation(position)))
    }
}

impl Picture {
    /// The linear colour at a place in the world.
    pub fn at(&self, x: f32, y: f32) -> Vec3 {
        let [column, row] = [x, -y].map(|units| (units * 8.0 + 32.0) as usize);
        let [r, g, b, _] = self.0.as_chunks().0[row * SIDE as usize + column];
        Color::srgb_u8(r, g, b).to_linear().to_vec3()
    }

    /// Checks the colours at these places on the x axis.
    #[track_caller]
    pub fn assert_row(&self, expected: &[(f32, Vec3)]) {
        for &(x, color) in expected {
            assert!(self.at(x, 0.0).abs_diff_eq(color, 0.02), "at {x} it is {}, and not {color}", self.at(x, 0.0));
        }
    }
}
