//! Where textures come from, and where they may not.

use crate::support::*;
use image::{ImageFormat, RgbaImage};
use motes::file::{EffectFile, FileErrorKind, Loader};
use std::fs;

const RED: [u8; 4] = [255, 0, 0, 128];
const BLUE: [u8; 4] = [0, 0, 255, 255];

fn texel(file: &EffectFile) -> [u8; 4] {
    image::load_from_memory(&file.export("out.json").unwrap()[0].1).unwrap().into_rgba8()[(0, 0)].0
}

fn textured(name: &str) -> String {
    system(&format!(r#""material": {{"texture": {name:?}}}"#))
}

#[test]
fn embedded_layers_are_told_by_their_bytes() {
    let tiff = encode(RgbaImage::from_pixel(3, 2, RED.into()), ImageFormat::Tiff);
    for bytes in [gzip(&tiff), tiff, gzip(&png(1, 1, RED)), png(1, 1, RED)] {
        let text = plist("textureFileName=a.png textureImageData=DATA");
        let wrapped = Vec::from_iter(base64(&bytes).as_bytes().chunks(20)).join(&b"\r\n\t"[..]);
        assert_eq!(texel(&load(text.replace("DATA", str::from_utf8(&wrapped).unwrap()))), RED);
    }
}

#[test]
fn damage_in_any_layer_is_named() {
    let (whole, image) = (gzip(&png(9, 9, RED)), png(9, 9, RED));
    let cases = [
        ("a*b".into(), "base64"),
        (base64(&whole[..whole.len() - 12]), "gzip"),
        (base64(&image[..image.len() - 30]), "the texture is damaged"),
        (base64(b"GIF89a"), "not a PNG, JPEG, WebP or TIFF"),
    ];
    for (data, words) in cases {
        let error = refusal(plist(&format!("textureImageData={data}")));
        assert_says(&error, words);
        assert_eq!((error.kind(), error.field()), (FileErrorKind::Texture, Some("textureImageData")));
    }
}

#[test]
fn a_plist_prefers_the_file_and_a_pex_the_embedded_data() {
    let read =
        |text: String| Loader::new().read("effect", text.as_bytes(), |name| (name == "a.png").then(|| png(1, 1, BLUE)));
    let data = base64(&png(1, 1, RED));
    assert_eq!(texel(&read(plist(&format!(r"textureFileName=C:\art\a.png textureImageData={data}"))).unwrap()), BLUE);
    assert_eq!(texel(&read(pex("", &format!("<texture name='a.png' data='{data}'/>"))).unwrap()), RED);
    assert_eq!(texel(&read(pex("", "<texture name='../../a.png' data=''/>")).unwrap()), BLUE);
    assert_says(
        &read(pex("", "<texture name='b.png'/>")).unwrap().warnings()[0],
        "the texture \"b.png\" was not found",
    );
}

#[test]
fn a_texture_cannot_leave_the_asset_folder() {
    let root = tempfile::tempdir().unwrap();
    let (assets, secret) = (root.path().join("assets"), root.path().join("secret.png"));
    fs::create_dir_all(assets.join("effects/art")).unwrap();
    for path in [&secret, &assets.join("common.png"), &assets.join("effects/art/own.png")] {
        fs::write(path, png(1, 1, RED)).unwrap();
    }
    let load = |loader: Loader, name: &str| {
        fs::write(assets.join("effects/effect.json"), textured(name)).unwrap();
        loader.load(assets.join("effects/effect.json"))
    };
    for name in ["art/own.png", r"art\own.png", "./art/../art/own.png"] {
        assert_eq!(load(Loader::new(), name).unwrap().paths().len(), 2);
    }
    assert_eq!(texel(&load(Loader::new().assets(&assets), "../common.png").unwrap()), RED);
    assert_says(load(Loader::new(), "../common.png").unwrap_err(), "outside the asset folder");

    let mut escapes =
        vec!["../../secret.png", r"..\..\secret.png", "../../absent.png", secret.to_str().unwrap(), "C:a.png"];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&secret, assets.join("effects/link.png")).unwrap();
        escapes.push("link.png");
    }
    for name in escapes {
        let error = load(Loader::new().assets(&assets), name).unwrap_err();
        assert_says(&error, "outside the asset folder");
        assert_eq!(error.field(), Some("systems[0].material.texture"));
    }
}

#[test]
fn the_callers_own_source_is_never_asked_to_leave_either() {
    let error = Loader::new().read("effect", textured("a/../../b.png").as_bytes(), |name| panic!("asked for {name}"));
    assert_says(error.unwrap_err(), "outside the asset folder");
}

#[test]
fn the_asset_folder_may_lie_beside_the_effects() {
    let root = tempfile::tempdir().unwrap();
    let at = |path: &str| root.path().join(path);
    ["fx", "tex", "far"].into_iter().for_each(|folder| fs::create_dir(at(folder)).unwrap());
    ["tex/a.png", "fx/b.png", "far/c.png"].into_iter().for_each(|path| fs::write(at(path), png(1, 1, RED)).unwrap());
    let load = |name: &str| {
        fs::write(at("fx/effect.json"), textured(name)).unwrap();
        Loader::new().assets(at("tex")).load(at("fx/effect.json"))
    };
    assert_eq!(texel(&load("b.png").unwrap()), RED);
    assert_says(load("../tex/absent.png").unwrap_err(), "was not found");
    assert_says(load("../far/c.png").unwrap_err(), "outside the asset folder");

    let file = load("../tex/a.png").unwrap();
    let exported = |path| String::from_utf8(file.export(at(path)).unwrap().pop().unwrap().1).unwrap();
    assert_says(exported("fx/copy.ron"), r#"texture: "../tex/a.png""#);
    assert_says(exported("copy.ron"), r#"texture: "copy.png""#);
}

#[test]
fn a_texture_has_one_name_however_it_is_spelt() {
    let spellings = ["art/a..b.png", r".\art\a..b.png", "old/../art//a..b.png"];
    let systems = spellings.map(|name| format!(r#""material": {{"texture": {name:?}}}"#)).join("}, {");
    let mut asked = Vec::new();
    let file = Loader::new().read("effect", system(&systems).as_bytes(), |name| {
        asked.push(name.to_owned());
        Some(png(1, 1, RED))
    });
    assert_eq!(asked, ["art/a..b.png"]);
    let files = file.unwrap().export("out.json").unwrap();
    assert_eq!(Vec::from_iter(files.iter().map(|file| file.0.as_path())), ["art/a..b.png", "out.json"]);
    for name in ["", "./", "art/..", "../.."] {
        assert_says(refusal(textured(name)), "is not the name of a file");
    }
}

#[test]
fn an_export_holds_all_that_the_effect_needs() {
    let original = load(PEX);
    let files = original.export("copies/Spray.RON").unwrap();
    assert_eq!(Vec::from_iter(files.iter().map(|file| file.0.as_path())), ["copies/Spray.png", "copies/Spray.RON"]);
    let copy =
        Loader::new().read("copy", &files[1].1, |name| (name == "Spray.png").then(|| files[0].1.clone())).unwrap();
    assert_eq!(particles(&copy, 20, 0.05), particles(&original, 20, 0.05));
    assert_eq!(texel(&copy), texel(&original));
}

fn embedding(image: &[u8]) -> EffectFile {
    load(plist(&format!("textureImageData={}", base64(image))))
}

#[test]
fn jpeg_and_webp_are_read() {
    assert_eq!(texel(&embedding(&encode(RgbaImage::from_pixel(3, 2, RED.into()), ImageFormat::WebP))), RED);
    let jpeg = encode(image::RgbImage::from_pixel(3, 2, [128; 3].into()), ImageFormat::Jpeg);
    assert_eq!(texel(&embedding(&jpeg)), [128, 128, 128, 255]);
}

/// A TIFF of two rows of three pixels. `fields` are tags with their 16-bit values, in any order.
fn tiff(is_big_endian: bool, fields: &[(u16, &[u16])], pixels: &[u8]) -> Vec<u8> {
    let short = |value: u16| if is_big_endian { value.to_be_bytes() } else { value.to_le_bytes() };
    let long = |value: usize| if is_big_endian { (value as u32).to_be_bytes() } else { (value as u32).to_le_bytes() };
    let size = [pixels.len() as u16];
    let mut fields = [fields, &[(256, &[3]), (257, &[2]), (273, &[8]), (278, &[2]), (279, &size)]].concat();
    fields.sort();
    let mut data = pixels.to_vec();
    let mut directory = short(fields.len() as u16).to_vec();
    for (tag, values) in fields {
        let mut bytes = Vec::from_iter(values.iter().copied().flat_map(short));
        if bytes.len() > 4 {
            let offset = long(8 + data.len());
            data.append(&mut bytes);
            bytes.extend(offset);
        }
        bytes.resize(4, 0);
        directory.extend([&short(tag)[..], &short(3), &long(values.len()), &bytes].concat());
    }
    [if is_big_endian { b"MM" } else { b"II" }, &short(42)[..], &long(8 + data.len()), &data, &directory, &[0; 4]]
        .concat()
}

#[test]
fn palette_and_grey_tiffs_are_read() {
    let last_texel = |image: Vec<u8>| {
        image::load_from_memory(&embedding(&image).export("out.json").unwrap()[0].1).unwrap().into_rgba8()[(2, 1)].0
    };
    for is_big_endian in [false, true] {
        let grey = [(258, &[8, 8][..]), (262, &[1]), (277, &[2]), (338, &[2])];
        assert_eq!(last_texel(tiff(is_big_endian, &grey, &[[50, 99]; 6].concat())), [50, 50, 50, 99]);
        for (bits, pixels) in [(8, &[0, 0, 0, 0, 0, 3][..]), (4, &[0, 0, 0, 0x30])] {
            let palette =
                Vec::from_iter((0..3u16 << bits).map(|entry| (entry % (1 << bits) * (1 + (entry >> bits))) << 8));
            let image = tiff(is_big_endian, &[(258, &[bits]), (262, &[3]), (320, &palette)], pixels);
            assert_eq!(last_texel(image), [3, 6, 9, 255]);
        }
    }
    let lab = tiff(false, &[(258, &[8; 3]), (262, &[8]), (277, &[3])], &[0; 18]);
    assert_says(refusal(plist(&format!("textureImageData={}", base64(&lab)))), "is not supported");
}

#[test]
#[cfg(target_os = "linux")] // Other systems ignore the case of a name.
fn an_import_finds_its_texture_in_the_asset_folder_or_takes_the_callers() {
    let root = tempfile::tempdir().unwrap();
    let at = |path: &str| root.path().join(path);
    ["fx", "fx/Art", "tex"].into_iter().for_each(|folder| fs::create_dir(at(folder)).unwrap());
    ["tex/Fire.png", "fx/Art/Smoke.png"].into_iter().for_each(|path| fs::write(at(path), png(1, 1, RED)).unwrap());
    let load = |loader: &Loader, text: String| {
        fs::write(at("fx/effect"), text).unwrap();
        loader.load(at("fx/effect"))
    };
    let loader = Loader::new().assets(at("tex"));
    assert_eq!(texel(&load(&loader, plist("textureFileName=Fire.png")).unwrap()), RED);

    let missing = load(&loader, plist("textureFileName=fire.png")).unwrap();
    assert_says(&missing.warnings()[0], "so a soft dot is used; \"Fire.png\" differs only in case");
    assert_says(load(&loader, textured("art/smoke.png")).unwrap_err(), "\"Art/Smoke.png\" differs only in case");

    let loader = loader.fallback_texture(png(1, 1, BLUE));
    for (settings, expected) in [("textureFileName=Fire.png", RED), ("textureFileName=absent.png", BLUE), ("", BLUE)] {
        let file = load(&loader, plist(settings)).unwrap();
        assert_eq!((texel(&file), file.warnings()), (expected, &[][..]));
    }
}

#[test]
fn an_engines_assets_are_asked_for_by_paths_from_their_top() {
    let asked_for = |path: &str, text: String| {
        let mut asked = Vec::new();
        let file = Loader::new().read_asset(path, text.as_bytes(), |name| {
            asked.push(name.to_owned());
            (name != "old/a.png").then(|| png(1, 1, RED))
        });
        file.map(|file| (asked, texel(&file))).map_err(|error| error.to_string())
    };
    assert_eq!(asked_for("fx/fire.json", textured("../art/a.png")), Ok((vec!["art/a.png".into()], RED)));
    assert_eq!(asked_for("fire.json", textured("./art\\a.png")), Ok((vec!["art/a.png".into()], RED)));
    let import = asked_for("old/fire.plist", plist("textureFileName=a.png"));
    assert_eq!(import, Ok((vec!["old/a.png".into(), "a.png".into()], RED)));
    assert_says(asked_for("fx/fire.json", textured("../../a.png")).unwrap_err(), r#""../../a.png" is outside"#);
}
