//! A file that loads takes bounded memory and work in a step.

use crate::support::*;
use allocation_counter::measure;
use std::io::Write;

#[test]
#[cfg(feature = "render")]
fn trails_that_outlive_their_particles_by_far_are_dropped_and_counted() {
    let fields =
        r#""capacity": 100000, "emitters": [{"rate": 6e6}], "birth": [{"lifetime": 0.02}], "trail": {"seconds": 1000}"#;
    let mut effect = run(&load(system(fields)), 6, 1.0 / 60.0);
    let growth = measure(|| (0..6).for_each(|_| effect.step(1.0 / 60.0).unwrap())).bytes_current;
    assert!(growth < 20 << 20, "it grew by {growth} bytes");
    assert_eq!(effect.draws().next().unwrap().count(), 131_072);
    assert!(effect.counters().trail_points_dropped > 500_000, "{:?}", effect.counters());
}

#[test]
fn the_loops_of_a_frame_are_bounded_however_many_steps_it_has() {
    let pulses = vec![r#"{"count": 1}"#; 64].join(",");
    let emitters = vec![format!(r#"{{"duration": 1e-6, "endless": true, "pulses": [{pulses}]}}"#); 64].join(",");
    let counters =
        run(&load(system(&format!(r#""fixed_step": 0.0001, "emitters": [{emitters}]"#))), 1, 1.0 / 60.0).counters();
    // Each pulse that is played is either born or dropped.
    assert!(counters.alive == 1000 && counters.born + counters.dropped < 1_000_000, "{counters:?}");
}

#[test]
fn a_huge_colour_profile_is_not_inflated() {
    let mut profile = flate2::write::ZlibEncoder::new(b"iCCPname\0\0".to_vec(), flate2::Compression::fast());
    profile.write_all(&vec![0; 64 << 20]).unwrap();
    let chunk = profile.finish().unwrap();
    let mut checksum = flate2::Crc::new();
    checksum.update(&chunk);
    let plain = png(1, 1, [255; 4]);
    let (header, rest) = plain.split_at(33);
    let image = [header, &(chunk.len() as u32 - 4).to_be_bytes(), &chunk, &checksum.sum().to_be_bytes(), rest].concat();

    let text = plist(&format!("textureImageData={}", base64(&image)));
    let peak = measure(|| assert_eq!(load(&text).warnings(), [])).bytes_max;
    assert!(peak < 16 << 20, "it took {peak} bytes");
}
