//! The options of materials in files.

#[path = "../samples/looks.rs"]
mod sample;

use crate::support::*;
use motes::file::{Document, EffectFile, Loader, Registry};
use motes::parts::{Axis, BeamEnd, Strip, Travel};
use motes::prelude::*;
use motes::render::{Beam, Erosion, Lighting, SixWayChannel};

type All = Parts![Pos, Vel, Life, Id, Frame, Axis, Travel, Strip, BeamEnd];

/// Its description, without where its layout keeps each part.
fn settings(draw: Draw<'_>) -> String {
    let text = format!("{draw:?}");
    let between = |start: &str, end: &str| text[text.find(start).unwrap()..text.rfind(end).unwrap()].to_owned();
    between("form:", "shader_parts:") + &between("options:", "}")
}

fn settings_of(file: &EffectFile) -> Vec<String> {
    run(file, 1, 0.1).draws().map(settings).collect()
}

#[test]
fn each_option_of_a_file_is_that_of_rust() {
    let folder = tempfile::tempdir().unwrap();
    let file = EffectFile::load(sample::write(folder.path())).unwrap();
    let map = |side| &*Box::leak(Box::new(Texture::from_fn(side, side, |_| Vec4::ONE).unwrap()));
    let channels = {
        use SixWayChannel::*;
        [Front, Left, Right, Unused, Top, Back, Emission, Bottom]
    };
    let smoke = (Material::<All>::alpha().facing_eye(Vec3::Z).texture(map(16)).flipbook(2, 2))
        .lighting(Lighting::six_way(map(8), map(8)).channels(channels))
        .emission(Curve::new([(0.25, vec4(1.0, 0.0, 0.0, 1.0)), (0.5, vec4(4.0, 2.0, 1.0, 0.5))]).smooth())
        .emission_map(map(2))
        .motion_vectors(map(4), [0.1, -0.2])
        .erosion(Erosion::new(map(6)).softness(0.2).edge(0.3, [5.0, 1.0, 0.0, 1.0]));
    let smoke = smoke.fogged().fade_near(0.5, 2.0).sort_group(3);
    let haze = Trails::<All>::new(
        0.5,
        Material::alpha().distortion(map(12), 0.3).tiled_on_path(2.0).erosion(Erosion::by_alpha()),
    );
    let sprite = (Material::alpha().stretched(0.1).texture(map(16)).cells([[0, 0, 4, 8], [4, 2, 3, 3]]))
        .lighting(Lighting::normal_map(map(10)).flip_green().wrap(0.25));
    let sprite = sprite.pivot([1.0, 0.25]).along_axis().in_pixels().nearest().snap(2).exact_size();
    let tube = Material::alpha().strips().lighting(Lighting::rounded(0.75)).smooth(6).fit_length().scroll([1.0, -2.0]);
    let bolt = (Beam::new().segments(32).bend(Vec3::Y, Vec3::X).width(Curve::from([1.0, 0.5, 0.0]).stepped()))
        .color([Vec4::ONE, Vec4::Z])
        .lightning(0.2, 12.0)
        .roughness(0.6);
    let bolt = Material::alpha().beam(bolt).tiled(0.5);

    let system = System::<All>::builder(1).build().unwrap();
    let draws = [system.draw(&smoke), haze.draw(), system.draw(&sprite), system.draw(&tube), system.draw(&bolt)];
    for (found, expected) in settings_of(&file).into_iter().zip(draws.map(settings)) {
        assert_eq!(found, expected);
    }
}

#[test]
fn a_copy_has_every_map() {
    let folder = tempfile::tempdir().unwrap();
    let path = sample::write(&folder.path().join("old"));
    let text = std::fs::read_to_string(&path).unwrap();
    // One map is outside the folder, so the copy must name it anew.
    std::fs::rename(path.with_file_name("12.png"), folder.path().join("12.png")).unwrap();
    std::fs::write(&path, text.replace("12.png", "../12.png").replace("art/", "art\\\\")).unwrap();
    let file = Loader::new().assets(folder.path()).load(path).unwrap();
    for name in ["copy.ron", "copy.json"] {
        let copy = tempfile::tempdir().unwrap();
        std::fs::create_dir(copy.path().join("art")).unwrap();
        let files = file.export(copy.path().join(name)).unwrap();
        assert_eq!(files.len(), 9);
        files.into_iter().for_each(|(path, bytes)| std::fs::write(path, bytes).unwrap());
        assert_eq!(settings_of(&EffectFile::load(copy.path().join(name)).unwrap()), settings_of(&file));
    }
}

#[test]
fn a_wrong_map_or_option_is_refused_with_its_field() {
    let refusal = |material: &str| {
        let text = ron("", &format!("material: ({material})"));
        let image = |name: &str| (name != "gone.png").then(|| png(if name == "wide.png" { 4 } else { 2 }, 2, [0; 4]));
        Loader::new().read("smoke.ron", text.as_bytes(), image).unwrap_err()
    };
    for (material, words) in [
        (r#"erosion: (mask: "gone.png")"#, "systems[0].material.erosion.mask"),
        (
            r#"lighting: (six_way: (first: "a.png", second: "wide.png"))"#,
            "second six-way map is 4 × 2, but must be 2 × 2",
        ),
        (r#"lighting: (normal_map: "a.png", six_way: (first: "a.png", second: "a.png"))"#, "not both"),
        (r#"texture: "a.png", cells: [(0, 0, 3, 1)]"#, "systems[0].material: a material's texture is 2 × 2"),
        (r#"blend: additive, distortion: (map: "a.png")"#, "the blend mode `Alpha`"),
        ("fade_near: (2, 1)", "reversed"),
        ("smooth: 0", "subdivisions is 0"),
        ("sort_group: 1, order: unsorted", "the order `Depth`"),
        ("form: beam((lightning: (roughness: 2)))", "roughness is 2"),
    ] {
        assert_says(refusal(material), words);
    }
    let check = |material: &str| Document::parse(&ron("", &format!("material: ({material})")))?.check(&Registry::new());
    assert_says(check(r#"blend: opaque, distortion: (map: "a.png")"#).unwrap_err(), "the blend mode `Alpha`");
    assert!(check(r#"texture: "a.png", cells: [(0, 0, 300, 1)]"#).is_ok());
}

#[test]
#[ignore = "needs a graphics adapter"]
fn every_option_together_draws() {
    let folder = tempfile::tempdir().unwrap();
    let file = EffectFile::load(sample::write(folder.path())).unwrap();
    let (mut offscreen, camera) = (Offscreen::new(32, 32).unwrap(), Camera::look_at([1.0, 2.0, 6.0], Vec3::ZERO));
    let mut effect = file.spawner().seed(1).spawn().unwrap();
    effect.burst_each(Burst::new(3)).and(effect.step(0.1)).unwrap();
    assert_ne!(offscreen.render(&camera, effect.draws()).unwrap(), offscreen.render(&camera, []).unwrap());
}
