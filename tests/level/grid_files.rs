//! `.fga` and `.vf` files, by themselves and in effects.

use crate::rig::*;
use motes::file::{Document, EffectFile, FileErrorKind, Loader, Registry};
use motes::grid::Grid;
use motes::prelude::*;
use rand::{RngExt, SeedableRng};
use std::fs;

/// One cell along x, two along y and three along z. Each vector holds the indices of its cell, in metres.
const FGA: &str = "1,2,3,\n-100,-200,0,\n100,200,900,\n\
    0,0,0,\n0,100,0,\n0,0,100,\n0,100,100,\n0,0,200,\n0,100,200,\n";

const WINDY: &str = r#"(version: 2, systems: [(update: [vector_field(grid: "NAME", tiled: true)])])"#;

fn windy(bytes: &[u8]) -> Result<EffectFile, motes::file::FileError> {
    Loader::new().read("windy", WINDY.as_bytes(), |_| Some(bytes.to_vec()))
}

fn pushed(file: &EffectFile) -> Vec3 {
    let mut effect = file.spawn(Vec3::ZERO).unwrap();
    effect.burst_each(Burst::new(1).at([0.0, 7.5, 1.0])).unwrap();
    run(&mut effect, 1, 0.5).first().map_or(Vec3::NAN, |body| body.get::<Vel>())
}

#[test]
fn an_fga_file_is_turned_to_y_up_and_metres() {
    let grid = Grid::from_fga(FGA).unwrap();
    assert_eq!((grid.counts(), grid.bounds()), ([1, 3, 2], vec3(-1.0, 0.0, -2.0)..vec3(1.0, 9.0, 2.0)));
    assert!(grid.values().iter().copied().eq((0..6).map(|index| vec3(0.0, (index % 3) as f32, (index / 3) as f32))));
    assert_eq!(pushed(&windy(FGA.as_bytes()).unwrap()), vec3(0.0, 1.0, 0.5));
}

#[test]
fn an_fga_file_reads_the_same_however_it_is_saved() {
    let utf16 = [0xfeff].into_iter().chain(FGA.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let texts = [
        FGA.replace('\n', "\r\n"),
        FGA.replace('\n', "").trim_end_matches(',').into(),
        FGA.replace(",\n", "\n").replace(',', "\t"),
        FGA.replace(',', ".000000, "),
        FGA.replace("100", "1.0E+02"),
        format!("\u{feff}{FGA}\n\n"),
    ];
    texts.iter().for_each(|text| assert_eq!(Grid::from_fga(text), Grid::from_fga(FGA), "{text:?}"));
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(pushed(&windy(&bytes).unwrap()), vec3(0.0, 1.0, 0.5));
    }
}

#[test]
fn a_vf_file_gets_cubic_cells_around_the_origin() {
    let grid = Grid::<f32>::from_vf(&vf("VF_F", [4, 1, 2], (0..8).map(|index| index as f32))).unwrap();
    assert_eq!((grid.counts(), grid.values()[5]), ([4, 1, 2], 5.0));
    assert_eq!(grid.bounds(), vec3(-0.5, -0.125, -0.25)..vec3(0.5, 0.125, 0.25));
}

#[test]
fn a_bad_file_is_refused_with_its_cause_before_its_cells_are_allocated() {
    let many = "1,".repeat(3 * 40 * 40 * 40 - 1);
    let texts = [
        ("".into(), "it ends within its header"),
        (FGA.replace("0,100,200,", ""), "after a .fga file's header is 15, but must be 18"),
        (FGA.replace("900", "900,5"), "is 19, but must be 18"),
        (FGA.replace("900", "-900"), "the shortest side"),
        (FGA.replacen('2', "2.5", 1), "is 2.5, but must be a whole number"),
        (FGA.replace(',', ";"), r#""1;2;3;" on line 1 is not a number"#),
        ("9999,9999,9999,0,0,0,1,1,1".into(), "is 999700029999, past the limit of 5592405"),
        ("170,170,170,0,0,0,1,1,1,5,5,5".into(), "is 3, but must be 14739000"),
        (format!("40,40,40,0,0,0,1,1,1,{many}\nNaN"), r#""NaN" on line 2"#),
    ];
    let last_is_nan = (1..=3 * 64_000).map(|count| if count == 3 * 64_000 { f32::NAN } else { 0.0 });
    let files = [
        (b"VF_V\x01".to_vec(), "it ends within its header"),
        (vf("VF_F", [1; 3], [0.0]), "it holds numbers, but vectors are needed"),
        (vf("VF2X", [1; 3], [0.0]), "version 2"),
        (vf("VF_V", [1, 0, 1], []), "the grid is empty"),
        (vf("VF_V", [65535; 3], []), "past the limit of 5592405"),
        (vf("VF_V", [170; 3], [0.0]), "is 14, but must be 58956010"),
        (vf("VF_V", [1; 3], [0.0; 4]), "is 26, but must be 22"),
        (vf("VF_V", [40; 3], last_is_nan), "a value of a grid is NaN"),
    ];
    let check = |read: &dyn Fn() -> Result<Grid<Vec3>, motes::Error>, bytes: &[u8], cause: &str| {
        let memory = allocation_counter::measure(|| drop(read()));
        assert!(memory.bytes_total < 1000, "{cause}: {memory:?}");
        assert_says(read().unwrap_err(), cause);
        let error = windy(bytes).unwrap_err();
        assert_eq!(error.field(), Some("systems[0].update[0].vector_field.grid"));
        assert_eq!(error.kind(), if cause.contains("limit") { FileErrorKind::TooLarge } else { FileErrorKind::Grid });
        [cause, r#""NAME""#].into_iter().for_each(|words| assert_says(&error, words));
    };
    texts.iter().for_each(|(text, cause)| check(&|| Grid::from_fga(text), text.as_bytes(), cause));
    files.iter().for_each(|(bytes, cause)| check(&|| Grid::from_vf(bytes), bytes, cause));
}

#[test]
fn a_damaged_file_is_refused_or_plays() {
    let mut random = rand::rngs::StdRng::seed_from_u64(1);
    let mut loaded = 0;
    for original in [FGA.as_bytes().to_vec(), vf("VF_V", [2, 1, 2], [1.5; 12])] {
        for _ in 0..300 {
            let mut bytes = original.clone();
            let at = random.random_range(0..bytes.len());
            bytes[at] = if random.random() { random.random() } else { b"0123456789,-.e"[at % 14] };
            let Ok(file) = windy(&bytes) else { continue };
            assert!(pushed(&file).is_finite(), "{bytes:?}");
            loaded += 1;
        }
    }
    assert!((100..550).contains(&loaded), "{loaded}");
}

#[test]
fn fields_in_a_file_are_solids() {
    let text = r#"(version: 2, systems: [(birth: [velocity((0, -100, 0))], update: [advance, collide(bounce: 0, solids: [
        height_field(grid: "heights.vf", position: (0, -8, 0), scale: (10, 2, 10)),
        distance_field(grid: "slab.vf", position: (3, -2, 0), scale: 2),
    ])])])"#;
    let read = |heights: [u16; 3]| {
        let slab = vf("VF_F", [2; 3], [-0.25, -0.25, 0.25, 0.25].repeat(2));
        let heights = vf("VF_F", heights, [1.5; 4]);
        Loader::new()
            .read("rocks", text.as_bytes(), |name| Some(if name == "slab.vf" { &slab } else { &heights }.clone()))
    };
    let mut effect = read([2, 1, 2]).unwrap().spawn(Vec3::ZERO).unwrap();
    [0.0, 3.0].into_iter().for_each(|x| effect.burst_each(Burst::new(1).at([x, 0.0, 0.0])).unwrap());
    let landed = run(&mut effect, 2, 0.1);
    assert_near(landed[0].get::<Pos>(), vec3(0.0, -5.0, 0.0), 1e-2);
    assert_near(landed[1].get::<Pos>(), vec3(3.0, -2.0, 0.0), 1e-2);
    assert_says(read([2, 2, 1]).unwrap_err(), "cells along y is 2, but must be 1");
    assert!(Document::parse(text).unwrap().check(&Registry::new()).unwrap().is_empty());
}

#[test]
fn a_grid_is_found_watched_and_exported_as_a_texture_is() {
    let root = tempfile::tempdir().unwrap();
    let [effects, copies] = ["effects", "other/copies"].map(|folder| root.path().join(folder));
    [&effects, &copies].into_iter().for_each(|folder| fs::create_dir_all(folder).unwrap());
    let load = |name: &str, loader: Loader| {
        fs::write(effects.join("windy.ron"), WINDY.replace("NAME", name)).unwrap();
        loader.load(effects.join("windy.ron"))
    };
    [&effects, root.path()].into_iter().for_each(|folder| fs::write(folder.join("gust.fga"), FGA).unwrap());

    assert_says(
        load("Gust.fga", Loader::new()).unwrap_err(),
        r#"the grid "Gust.fga" was not found; "gust.fga" differs"#,
    );
    assert_says(load("../gust.fga", Loader::new()).unwrap_err(), "is outside the asset folder");
    let outside = load("../gust.fga", Loader::new().assets(root.path())).unwrap();
    assert_says(outside.export(copies.join("copy.json")).unwrap_err(), "is outside the effect's folder");

    let file = load("gust.fga", Loader::new()).unwrap();
    assert!(file.paths().iter().any(|path| path.ends_with("gust.fga")));
    file.export(copies.join("copy.json"))
        .unwrap()
        .into_iter()
        .for_each(|(path, bytes)| fs::write(path, bytes).unwrap());
    assert_eq!(pushed(&EffectFile::load(copies.join("copy.json")).unwrap()), pushed(&file));
}
