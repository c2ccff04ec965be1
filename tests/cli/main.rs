//! The `motes` command, run as a user runs it.

use image::AnimationDecoder;
use serde_json::{Value, json};
use std::fs;
use std::process::Command;
use tempfile::TempDir;

const PEX: &str = include_str!("../file/fixtures/spray.pex");
const PUFF: &str =
    "(version: 1, systems: [(capacity: 8, emitters: [(pulses: [(count: 10)])], birth: [velocity((2, 0))])])";

/// A scratch folder, with `spray.pex`, `puff.ron` and `broken.json` in it.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        for (name, text) in [("spray.pex", PEX), ("puff.ron", PUFF), ("broken.json", "{\n\"version\": }")] {
            folder.write(name, text);
        }
        folder
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn files(&self) -> usize {
        fs::read_dir(self.0.path()).unwrap().count()
    }

    /// What it prints if it succeeds, and its complaint if not.
    fn motes(&self, arguments: &str) -> Result<String, String> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_motes"));
        command.args(arguments.split(' ')).current_dir(self.0.path());
        let output = command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").output().unwrap();
        let [said, complaint] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(matches!(output.status.code(), Some(0..=2)), "it crashed: {complaint}");
        if output.status.success() { Ok(said) } else { Err(complaint) }
    }

    /// Runs a line of shell in which `motes` is the command, and returns its exit code.
    #[cfg(target_os = "linux")]
    fn shell(&self, line: &str) -> Option<i32> {
        let script = format!(r#"motes() {{ "$0" "$@"; }}; {line}"#);
        let mut shell = Command::new("sh");
        shell
            .args(["-c", &script, env!("CARGO_BIN_EXE_motes")])
            .current_dir(self.0.path())
            .output()
            .unwrap()
            .status
            .code()
    }

    #[track_caller]
    fn assert_refuses(&self, arguments: &str, words: &str) {
        let (before, complaint) = (self.files(), self.motes(arguments).unwrap_err());
        assert!(complaint.contains(words), "{complaint:?} does not say {words:?}");
        assert_eq!(self.files(), before, "it left a file behind");
    }

    fn stats(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.motes(&format!("stats {arguments}")).unwrap()).unwrap()
    }
}

#[test]
fn check_reports_every_file_and_fails_if_any_is_bad() {
    let folder = Folder::new();
    assert_eq!(folder.motes("check spray.pex puff.ron").unwrap(), "ok: spray.pex\nok: puff.ron\n");
    for words in ["broken.json, line 2: ", "absent.ron: ", "2 of 3 files failed"] {
        folder.assert_refuses("check broken.json absent.ron puff.ron", words);
    }
}

#[test]
fn stats_takes_the_rounded_number_of_steps() {
    let folder = Folder::new();
    let mut stats = folder.stats("puff.ron --seconds 0.4 --fps 4");
    let bounds = stats.as_object_mut().unwrap().remove("bounds").unwrap();
    let expected =
        json!({"born": 8, "alive": 8, "peak_alive": 8, "dropped": 2, "finished": false, "mean_pos": [1.0, 0.0, 0.0]});
    assert_eq!(stats, expected);
    assert!((bounds["max"][0].as_f64().unwrap() - 1.707).abs() < 1e-3, "{bounds}");

    let over = json!({"born": 8, "alive": 0, "peak_alive": 8, "dropped": 2, "finished": true, "mean_pos": null, "bounds": null});
    assert_eq!(folder.stats("puff.ron --seconds 2"), over);
    assert_eq!(folder.stats("spray.pex --seconds 1 --seed 3"), folder.stats("spray.pex --seconds 1 --seed 3"));
    assert_ne!(folder.stats("spray.pex --seconds 1 --seed 3"), folder.stats("spray.pex --seconds 1 --seed 4"));
}

#[test]
fn bad_arguments_are_refused() {
    let folder = Folder::new();
    folder.assert_refuses("stats puff.ron --seconds -1", "from 0 to 3600");
    folder.assert_refuses("stats puff.ron --seconds NaN", "from 0 to 3600");
    folder.assert_refuses("stats puff.ron --seconds 1 --fps 0", "--fps");
    folder.assert_refuses("render puff.ron -o a.png --size 0x5", "640x480");
    folder.assert_refuses("render puff.ron -o a.jpg", ".png or .gif");
    folder.assert_refuses("render puff.ron -o absent/a.png", "cannot write absent/a.png");
    folder.assert_refuses("render broken.json -o a.png", "line 2");
    folder.assert_refuses("convert puff.ron -o a.pex", ".json, .ron or .rs");
    folder.assert_refuses("convert spray.pex -o absent/a.json", "cannot write absent/a.json");
    folder.assert_refuses("view broken.json", "line 2");
    #[cfg(target_os = "linux")]
    folder.assert_refuses("view puff.ron", "no display");
}

#[test]
fn a_converted_effect_has_its_texture_beside_it_and_runs_the_same() {
    let folder = Folder::new();
    fs::create_dir(folder.0.path().join("far")).unwrap();
    assert_eq!(folder.motes("convert spray.pex -o a.JSON").unwrap(), "wrote a.png\nwrote a.JSON\n");
    assert_eq!(folder.motes("convert a.JSON -o b.ron").unwrap(), "wrote b.ron\n");
    folder.motes("convert b.ron -o far/c.json").unwrap();
    assert_eq!(folder.read("far/c.json"), folder.read("a.JSON"));
    assert_eq!(folder.stats("far/c.json --seconds 1"), folder.stats("spray.pex --seconds 1"));
}

#[test]
fn an_effect_is_converted_to_rust_that_includes_its_texture() {
    let folder = Folder::new();
    assert_eq!(folder.motes("convert spray.pex -o jet.rs").unwrap(), "wrote jet.png\nwrote jet.rs\n");
    let code = String::from_utf8(folder.read("jet.rs")).unwrap();
    assert!(
        ["#[derive(Particle)]", "pub struct JetEffect", "include_bytes!(\"jet.png\")"]
            .iter()
            .all(|it| code.contains(it))
    );
}

#[test]
fn convert_overwrites_nothing_without_force() {
    let folder = Folder::new();
    for (in_the_way, output) in [("a.json", "a.json"), ("b.png", "b.json")] {
        folder.write(in_the_way, "mine");
        folder.assert_refuses(&format!("convert spray.pex -o {output}"), &format!("{in_the_way} exists; add --force"));
        assert_eq!(folder.read(in_the_way), b"mine");
        folder.motes(&format!("convert spray.pex -o {output} --force")).unwrap();
        folder.motes(&format!("check {output}")).unwrap();
    }
    fs::create_dir(folder.0.path().join("c.png")).unwrap();
    folder.assert_refuses("convert spray.pex -o c.json --force", "it is a folder");
}

#[test]
fn nothing_is_written_over_the_effects_own_texture() {
    let folder = Folder::new();
    folder.motes("convert spray.pex -o a.json").unwrap();
    let texture = folder.read("a.png");
    fs::create_dir(folder.0.path().join("sub")).unwrap();
    for output in ["a.png", "./a.png", "sub/../a.png"] {
        folder.assert_refuses(&format!("render a.json -o {output}"), "the effect reads a file of that name");
    }
    assert_eq!(folder.read("a.png"), texture);

    // In `sub`, the copy of the first texture would take the place of the second.
    image::RgbaImage::new(1, 1).save(folder.0.path().join("sub/a.png")).unwrap();
    folder.write(
        "two.ron",
        r#"(version: 1, systems: [(material: (texture: "a.png")), (material: (texture: "sub/a.png"))])"#,
    );
    folder.assert_refuses("convert two.ron -o sub/two.ron --force", "the effect reads a file of that name");

    // A picture of this name would take the place of the embedded texture.
    let data = PEX.split_once("data=\"").unwrap().1.split_once('"').unwrap().0;
    folder
        .write("b.json", &json!({"maxParticles": 1, "textureFileName": "b.png", "textureImageData": data}).to_string());
    folder.assert_refuses("render b.json -o b.png", "the effect reads a file of that name");
}

#[test]
fn the_shipped_schema_is_current() {
    let shipped = include_str!("../../docs/effect.schema.json").replace("\r\n", "\n");
    assert!(Folder::new().motes("schema").unwrap() == shipped, "run `motes schema > docs/effect.schema.json`");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn render_frames_the_effect_in_a_png_or_a_gif() {
    let folder = Folder::new();
    folder.motes("render spray.pex -o a.PNG --size 90x60 --seconds 1.5").unwrap();
    let picture = image::load_from_memory(&folder.read("a.PNG")).unwrap().into_rgb8();
    let lit_rows = picture.rows().filter(|row| row.clone().any(|pixel| pixel.0 != [0; 3])).count();
    assert!(picture.dimensions() == (90, 60) && (35..60).contains(&lit_rows), "{lit_rows} rows are lit");

    folder.motes("render spray.pex -o a.gif --size 32x32 --seconds 0.4").unwrap();
    let gif = image::codecs::gif::GifDecoder::new(std::io::Cursor::new(folder.read("a.gif"))).unwrap();
    let frames = gif.into_frames().collect_frames().unwrap();
    assert!(frames.len() == 10 && frames[0].buffer() != frames[9].buffer());
}

#[test]
#[ignore = "needs a graphics adapter"]
fn sheet_writes_the_frames_and_their_data() {
    let folder = Folder::new();
    folder.motes("sheet puff.ron -o puff.png --frames 6 --size 20x10 --padding 1 --seconds 0.6 --seamless").unwrap();
    let sheet = image::load_from_memory(&folder.read("puff.png")).unwrap().into_rgba8();
    assert_eq!((sheet.dimensions(), sheet.get_pixel(0, 0).0), ((66, 24), [0; 4]));
    assert!(sheet.pixels().any(|pixel| pixel[3] > 200));
    let data: Value = serde_json::from_slice(&folder.read("puff.sheet.json")).unwrap();
    assert_eq!(data["frames"][5]["frame"], json!({"x": 45, "y": 13, "w": 20, "h": 10}));
    assert_eq!((&data["frames"][5]["duration"], &data["meta"]["seamless"]), (&json!(100), &json!(true)));

    folder.assert_refuses("sheet puff.ron -o b.jpg", "must end in .png");
    folder.assert_refuses("sheet puff.ron -o b.png --frames 0", "the number of frames");
    folder.assert_refuses("sheet puff.ron -o b.png --size 4000x4000", "pixels along the sheet");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_frame_fits_a_particle_however_its_size_is_given() {
    let folder = Folder::new();
    let [first, rest @ ..] = ["birth: [size(8)]", "birth: [scale((8, 8))]", "material: (size: 8)"].map(|fields| {
        folder.write("dot.ron", &format!("(version: 1, systems: [(emitters: [(pulses: [(count: 1)])], {fields})])"));
        folder.motes("render dot.ron -o dot.png --size 32x32 --seconds 0.5").unwrap();
        image::load_from_memory(&folder.read("dot.png")).unwrap().into_rgb8()
    });
    for picture in rest {
        assert!(picture.iter().zip(first.iter()).all(|(a, b)| a.abs_diff(*b) <= 1), "the pictures differ");
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn stats_agree_on_the_gpu() {
    let folder = Folder::new();
    for seconds in ["0.5", "1", "2"] {
        let arguments = format!("puff.ron --fps 4 --seconds {seconds}");
        assert_eq!(folder.stats(&format!("{arguments} --backend gpu")), folder.stats(&arguments));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_output_does_not_stop_a_conversion_halfway_or_cause_a_panic() {
    let folder = Folder::new();
    ["a.png", "a.json"].into_iter().for_each(|name| folder.write(name, "old"));
    assert_eq!(folder.shell("motes convert spray.pex -o a.json --force >/dev/full"), Some(1));
    assert!(folder.read("a.png") != b"old" && folder.read("a.json") != b"old");

    folder.write("idle.ron", "(version: 1, systems: [(capacity: 0)])");
    for redirect in ["2>/dev/full", "2>&-"] {
        assert_eq!(folder.shell(&format!("motes check idle.ron {redirect}")), Some(0));
        assert_eq!(folder.shell(&format!("motes check broken.json absent.ron {redirect}")), Some(1));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn overwriting_keeps_a_symbolic_link_and_the_mode_of_a_file() {
    let folder = Folder::new();
    assert_eq!(
        folder.shell("mkdir far && : >far/real.ron && chmod 640 far/real.ron && ln -s far/real.ron link.ron"),
        Some(0)
    );
    folder.motes("convert puff.ron -o link.ron --force").unwrap();
    assert_eq!(
        folder.shell("test -L link.ron && test -s far/real.ron && test $(stat -c %a far/real.ron) = 640"),
        Some(0)
    );
}

#[test]
#[cfg(target_os = "linux")]
fn endless_trails_run_under_a_memory_cap() {
    let folder = Folder::new();
    let system = "capacity: 100000, emitters: [(rate: 6e6)], birth: [lifetime(0.02)], trail: (seconds: 1000)";
    folder.write("trails.ron", &format!("(version: 1, systems: [({system})])"));
    assert_eq!(folder.shell("ulimit -v 600000 && motes stats trails.ron --seconds 0.5 2>warnings"), Some(0));
    assert!(String::from_utf8(folder.read("warnings")).unwrap().contains("there were too many trails"));
}

#[test]
fn an_import_without_a_texture_takes_the_one_that_is_given() {
    let folder = Folder::new();
    folder.write("bare.json", r#"{"maxParticles": 5, "particleLifespan": 1, "textureFileName": "absent.png"}"#);
    folder.motes("convert spray.pex -o spray.json").unwrap();
    folder.motes("convert bare.json -o copy.json --texture spray.png").unwrap();
    assert_eq!(folder.read("copy.png"), folder.read("spray.png"));
    folder.assert_refuses("check bare.json --texture none.png", "cannot read none.png");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn every_example_file_runs_on_the_gpu() {
    let (folder, examples) = (Folder::new(), std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("examples"));
    let effects = fs::read_dir(examples.join("effects")).unwrap().map(|entry| entry.unwrap().path());
    for path in effects {
        let name = path.file_name().unwrap().to_str().unwrap();
        folder.write(name, &fs::read_to_string(&path).unwrap());
        let born = |backend| folder.stats(&format!("{name} --fps 10 --seconds 3 --backend {backend}"))["born"].clone();
        assert_eq!(born("gpu"), born("cpu"), "{name}");
    }
}
