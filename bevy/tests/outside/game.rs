//! A game with no window, which `scripts/check-package` builds outside the checkout.

use bevy::prelude::*;
use bevy_motes::{MotesPlugin, ParticleEffect, ParticleStats};
use std::time::{Duration, Instant};

fn main() {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, AssetPlugin::default(), MotesPlugin::default()));
    let campfire = app.world().load_asset("campfire.ron");
    app.world_mut().spawn(ParticleEffect(campfire));
    app.finish();

    let start = Instant::now();
    while app.world().resource::<ParticleStats>().alive == 0 {
        assert!(start.elapsed() < Duration::from_secs(60), "the campfire never burned");
        app.update();
    }
}
