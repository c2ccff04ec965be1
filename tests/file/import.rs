//! Particle Designer's model. The expected values are worked out from its players' rules.

use crate::support::*;
use motes::file::Loader;
use motes::prelude::*;

#[track_caller]
fn assert_at(particle: Seen, x: f32, y: f32) {
    assert!(particle.get::<Pos>().abs_diff_eq(vec3(x, y, 0.0), 0.02), "{} is not ({x}, {y})", particle.get::<Pos>());
}

#[test]
fn the_rate_is_the_pool_over_the_mean_life() {
    assert_near(
        run(&load(plist("maxParticles=500.9 emissionRate=3")), 64, 1.0 / 64.0).counters().born as f64,
        250.0,
        0.0,
    );
    assert_near(
        run(&load(pex("maxParticles=11 particleLifespan=0.1", "")), 100, 0.01).counters().born as f64,
        100.0,
        1.0,
    );
}

#[test]
fn lives_that_are_drawn_below_zero_are_never_seen() {
    // Lives run from -1 to 3, so three quarters of 500 births a second are shown.
    let born = particles(&load(plist("particleLifespan=1 particleLifespanVariance=-2")), 1, 0.2);
    assert_near(born.len() as f64, 72.5, 4.0);
    assert!(born.iter().all(|particle| (0.0..=3.0).contains(&particle.get::<Life>().lifetime)));
}

#[test]
fn only_minus_one_is_endless_in_a_plist() {
    let born = |text: String| run(&load(text), 40, 0.1).counters().born as f64;
    assert_near(born(plist("duration=0.5")), 129.0, 1.0);
    assert_near(born(plist("duration=-2")), 4.0, 1.0);
    assert_near(born(pex("duration=-2", "")), 998.0, 2.0);
    assert_near(born(pex("duration=", "")), 998.0, 2.0);
}

#[test]
fn a_lifespan_of_zero_refills_the_pool_sixty_times_a_second_at_any_frame_rate() {
    for fps in [10, 60, 240] {
        let after = |duration: &str, tenths: u32| {
            let text = format!("maxParticles=800 particleLifespan=0 particleLifespanVariance=1.5 duration={duration}");
            run(&load(plist(&text)), tenths * fps / 10, 1.0 / fps as f32).counters()
        };
        assert_eq!(after("0.01", 2).born, 400);
        // Three ticks bear 400, 200 and 100, and a few more in place of the dead.
        assert_near(after("0.04", 2).born as f64, 707.0, 5.0);
        assert_near(after("-1", 60).alive as f64, 770.0, 30.0);
    }
}

#[test]
fn particles_that_are_never_seen_still_take_room_in_the_pool() {
    // Each tick asks for the whole pool, and 60% of the newborns are shown. So two ticks show 600 and then 300.
    let text = "maxParticles=1000 particleLifespan=0.0166 particleLifespanVariance=0.083 duration=0.02";
    assert_near(run(&load(plist(text)), 6, 1.0 / 60.0).counters().born as f64, 900.0, 5.0);
}

#[test]
fn gravity_mode_updates_velocity_before_position() {
    let file = load(plist("speed=100 angle=90 gravityy=-100 sourcePositionx=160 maxRadius=__unused__"));
    assert_at(first_born(&file, 10, 0.1), 0.0, 45.0);
}

#[test]
fn radial_and_tangential_acceleration_start_from_the_emitter() {
    let file = load(plist("speed=10 radialAcceleration=20 tangentialAcceleration=40"));
    assert_eq!(first_born(&file, 2, 0.5).get::<Vel>(), vec3(20.0, 20.0, 0.0));

    let varied = load(plist("speed=10 radialAcceleration=20 radialAccelVariance=10"));
    let gain = |particle: &Seen| (particle.get::<Vel>().x - 10.0) / particle.get::<Life>().age;
    let old = particles(&varied, 380, 0.005).into_iter().filter(|particle| particle.get::<Life>().age > 1.0);
    let (least, most) = old.fold((f32::MAX, 0.0f32), |(least, most), it| (least.min(gain(&it)), most.max(gain(&it))));
    assert_near(least, 10.0, 0.7);
    assert_near(most, 30.0, 0.7);
}

#[test]
fn births_fill_the_rectangle_and_wide_angles_overlap() {
    let file = load(plist(
        "maxParticles=40000 sourcePositionVariancex=30 sourcePositionVariancey=-5 speed=0.001 angleVariance=270",
    ));
    let born = particles(&file, 1, 1.0);
    let reach = born.iter().fold(Vec3::ZERO, |reach, particle| reach.max(particle.get::<Pos>().abs()));
    assert!(reach.abs_diff_eq(vec3(30.0, 5.0, 0.0), 0.05), "{reach}");
    let backwards = born.iter().filter(|particle| particle.get::<Vel>().x < 0.0).count();
    assert_near(backwards as f64 / born.len() as f64, 2.0 / 3.0, 0.015);
}

#[test]
fn radius_mode_starts_opposite_its_angle() {
    let orbit = "emitterType=1 maxRadius=100 rotatePerSecond=90 gravityx=__unused__";
    assert_at(first_born(&load(plist(orbit)), 1, 1e-5), -100.0, 0.0);
    assert_at(first_born(&load(plist(orbit)), 4, 0.25), 0.0, -50.0);
    assert_at(first_born(&load(plist(&format!("{orbit} minRadius=-1"))), 4, 0.25), 0.0, -100.0);
    assert_at(first_born(&load(plist(&format!("{orbit} maxRadius=100.9 configName=a"))), 4, 0.25), 0.0, -50.0);
    assert_at(first_born(&load(plist(&format!("{orbit} yCoordFlipped=-1"))), 4, 0.25), 0.0, 50.0);
    assert_at(first_born(&load(pex(&format!("{orbit} minRadius=-1"), "")), 4, 0.25), 0.0, 49.5);
}

#[test]
fn a_pex_orbits_the_emitter_where_it_is_now_and_a_plist_where_it_was() {
    for (text, x) in [(pex("emitterType=1", ""), 50.0), (plist("emitterType=1"), 0.0)] {
        let mut effect = run(&load(text), 1, 0.1);
        effect.deactivate();
        effect.teleport(vec2(50.0, 0.0)).unwrap();
        effect.step(0.1).unwrap();
        assert_at(effect.particles(0).unwrap()[0], x, 0.0);
    }
}

#[test]
fn y_comes_out_upwards() {
    let rising = |text: String, loader: Loader| {
        first_born(&loader.read("effect", text.as_bytes(), |_| None).unwrap(), 1, 0.1).get::<Pos>().y > 0.0
    };
    assert!(rising(plist("speed=9 angle=90"), Loader::new()));
    assert!(rising(plist("gravityy=-9 yCoordFlipped=-1"), Loader::new()));
    assert!(rising(pex("speed=9 angle=270", ""), Loader::new()));
    assert!(rising(pex("speed=9 angle=90 yCoordFlipped=1", ""), Loader::new()));
    assert!(!rising(pex("yCoordFlipped=1", "<gravity x='0' y='9'/>"), Loader::new().y_down(true)));
}

#[test]
fn sprites_turn_the_way_that_their_player_turns_them() {
    let turn = |text: String| first_born(&load(text), 1, 1.0).get::<Rotation>().to_degrees();
    assert_near(turn(plist("rotationStart=10 rotationEnd=730")), -370.0, 0.01);
    assert_near(turn(plist("rotationEnd=20 yCoordFlipped=-1")), -10.0, 0.01);
    assert_near(turn(pex("rotationEnd=20", "")), -10.0, 0.01);
    assert_near(turn(pex("rotationEnd=20 yCoordFlipped=1", "")), 10.0, 0.01);
    assert_near(turn(plist("rotationIsDir=true speed=5 angle=60")), 60.0, 0.01);
    assert_near(turn(plist("rotationIsDir=1 speed=5 angle=60 rotationStart=10 rotationEnd=30")), 50.0, 0.01);
}

#[test]
fn sizes_and_colours_are_clamped_when_their_player_clamps_them() {
    let halfway = |text: String| first_born(&load(text), 1, 1.0);
    assert_eq!(
        halfway(plist("startParticleSize=10 finishParticleSize=-1 finishParticleSizeVariance=5")).get::<Size>(),
        10.0
    );
    assert_eq!(halfway(plist("startParticleSize=10 finishParticleSize=-6")).get::<Size>(), 5.0);
    assert_near(halfway(pex("startParticleSize=10 finishParticleSize=-1", "")).get::<Size>(), 5.05, 1e-4);
    assert_eq!(
        halfway(plist("startColorRed=3 startColorGreen=0.5 finishColorBlue=1")).get::<Color>(),
        vec4(0.5, 0.25, 0.5, 0.0)
    );
    assert_eq!(halfway(pex("", "<startColor red='3' green='1.5'/>")).get::<Color>(), vec4(1.0, 0.75, 0.0, 0.0));
}

#[test]
fn only_a_pex_follows_the_shape_of_its_texture() {
    let data = base64(&png(4, 2, [255; 4]));
    let scale = |text: String| first_born(&load(text), 1, 0.1).get::<Scale>();
    assert_eq!(scale(pex("", &format!("<texture data='{data}'/>"))), vec3(1.0, 0.5, 1.0));
    assert_eq!(scale(plist(&format!("textureImageData={data}"))), Vec3::ONE);
}

#[test]
fn every_container_gives_the_same_effect() {
    let (expected, tree) = (load(PLIST).to_json(), plist::from_bytes::<plist::Value>(PLIST.as_bytes()).unwrap());
    assert_eq!(load(binary_plist(&tree)).to_json(), expected);
    assert_eq!(load(serde_json::to_string(&tree).unwrap()).to_json(), expected);
    assert_eq!(load(PEX.replace("particleEmitterConfig", "lanicaAnimoParticles")).to_json(), load(PEX).to_json());
    assert_eq!(
        load(pex("blendFuncSource=SOURCE_ALPHA blendFuncDestination=GL_ONE", "")).to_json(),
        load(pex("", "")).to_json()
    );
    assert!(load(PLIST).warnings().is_empty() && load(PEX).warnings().is_empty());
}

#[test]
fn unknown_keys_are_warnings() {
    let extra =
        "<key>// a note</key><string/><key>tangentialAccelVariation</key>\n<array><real>1</real></array></dict>";
    let file = load(PLIST.replace("</dict>", extra));
    assert_eq!((file.to_json(), file.warnings().len()), (load(PLIST).to_json(), 1));
    assert_says(
        &file.warnings()[0],
        "tangentialAccelVariation: this key is unknown, and is ignored; did you mean `tangentialAccelVariance`?",
    );
    assert_says(
        &load(r#"{"maxParticles": 5, "version": 9, "editor": {"a": [1]}}"#).warnings()[1],
        "editor: this key is unknown",
    );
}

#[test]
fn a_bad_setting_names_its_line_and_key() {
    let line = PLIST.lines().position(|line| line.contains("140.5")).unwrap() + 1;
    assert_says(refusal(PLIST.replace("140.5", "140,5")), &format!("line {line}, speed: \"140,5\" is not a number"));
    assert_says(refusal(plist("speed=NaN")), "speed: NaN is not a number");
    assert_says(refusal(plist("emitterType=2")), "emitterType: it is 2");
    assert_says(refusal(plist("particleLifespan=-1")), "particleLifespan: it is -1");
    assert_says(refusal(pex("blendFuncSource=42", "")), "blendFuncSource: \"42\" is not a blend factor");
    assert_eq!(refusal(PLIST.replace("<real>140.5</real>", "<real>140.5</string>")).line(), Some(line));
}

#[test]
fn emission_lasts_through_the_whole_tick_that_passes_the_duration() {
    for (duration, births) in [(0.0, 10), (0.02, 20), (0.05, 40), (0.35, 220)] {
        for hertz in [20, 60, 240] {
            let file = load(plist(&format!("maxParticles=600 particleLifespan=1 duration={duration}")));
            assert_eq!(run(&file, hertz / 2, 1.0 / hertz as f32).counters().born, births, "{duration} s, {hertz} Hz");
        }
    }
}

#[test]
fn a_pex_spawns_its_first_particle_at_once() {
    let alive = |text: String| [1, 121].map(|steps| run(&load(&text), steps, 1.0 / 60.0).counters().alive);
    assert_eq!(alive(pex("maxParticles=3 particleLifespan=4", "")), [1, 2]);
    assert_eq!(alive(plist("maxParticles=3 particleLifespan=4")), [0, 1]);
}

#[test]
fn a_pixijs_emitter_is_not_taken_for_particle_designers() {
    for more in ["", r#", "maxParticles": 500"#] {
        let file = load(format!(r#"{{"lifetime": {{"min": 1, "max": 2}}, "frequency": 0.01{more}}}"#));
        assert_eq!(run(&file, 10, 0.05).counters().born, 50);
    }
}

#[test]
fn a_blend_that_shows_nothing_is_a_warning_and_metadata_is_not() {
    let file = load(plist("blendFuncSource=0 blendFuncDestination=0"));
    assert_says(file.warnings().last().unwrap(), "blendFuncSource: it is 0");
    assert_eq!(load(PLIST.replace("</dict>", "<key>metaData</key><dict/></dict>")).warnings(), []);
}
