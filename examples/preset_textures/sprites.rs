//! Pixel art: the cells of pixel_art.ron, and the room that its example plays in.

use crate::noise::hash;
use image::{Rgba, RgbaImage};
use motes::glam::{IVec3, Vec2, Vec3, vec2};

const PALETTE: [(char, u32); 12] = [
    ('.', 0x0000_0000),
    ('#', 0x1a10_20ff),
    ('w', 0xffff_f0ff),
    ('y', 0xffe0_60ff),
    ('o', 0xf0a0_28ff),
    ('b', 0xa858_20ff),
    ('d', 0x6030_20ff),
    ('r', 0xe840_50ff),
    ('m', 0x9020_48ff),
    ('c', 0x70e8_f0ff),
    ('u', 0x3080_d0ff),
    ('g', 0x6868_80ff),
];

/// Each starts at a multiple of eight texels, but is only as large as it is drawn here. A space ends a row.
const COIN: [&str; 4] = [
    "..bbb.. .bwyyb. bwyoyob bwyoyob byyoyob .byoob. ..bbb..",
    "..b.. .bwb. bywob bywob byyob .bob. ..b..",
    ".b. bwb bwb byb byb bob .b.",
    "..b.. .byb. boywb boyyb boyyb .bob. ..b..",
];
const SPARKLE: [&str; 4] = [
    ".y. ywy .y.",
    "..y.. ..w.. ywwwy ..w.. ..y..",
    "...y... ...w... ..ywy.. ywwwwwy ..ywy.. ...w... ...y...",
    "..o.. ..... o.w.o ..... ..o..",
];
const GEMS: [&str; 2] = [".rwr. rwrrm rrrmm .rmm. ..m..", ".cwc. cwccu cccuu .cuu. ..u.."];
const FLAME: [&str; 4] = [".yyy. ywwwy ywwwy ywwwy .yyy.", ".ooo. oyyyo oyyyo oyyyo .ooo.", ".r. ror .r.", "m"];

const CHEST: &str = "\
    ..##########################.. .#oobbbbbbbbbbbbbbbbbbbbbboo#. #oyobddddddddddddddddddddboyo# \
    #oyod####################doyo# #oood####################dooo# #oood####################dooo# \
    .#ood#######yw###########doo#. .#ood####oyyyywyo##c#####doo#. .#ood##ryywyoyyyyyocuo###doo#. \
    .#ooyyoyrmyyyywyoyyyywyyoyoo#. ############################## #ywyyyyyyyyyyyyyyyyyyyyyyyyyo# \
    #yoobbbbbbbb#yyyo#bbbbbbbboob# #yoobbbbbbbb#y##o#bbbbbbbboob# #yoodddddddd#yo#o#ddddddddoob# \
    #yoobbbbbbbb#oooo#bbbbbbbboob# #yoobbbbbbbbb####bbbbbbbbboob# #yooddddddddddddddddddddddoob# \
    #yoobbbbbbbbbbbbbbbbbbbbbboob# #ooooooooooooooooooooooooooob# ##############################";
const SCONCE: &str = "#ggggg# .#ggg#. ..#d#.. ..#b#.. .#gbg#. ..#b#.. ..#d#.. ...#...";

fn draw(picture: &mut RgbaImage, left: u32, top: u32, art: &str) {
    for (y, row) in (top..).zip(art.split(' ')) {
        for (x, letter) in (left..).zip(row.chars()).filter(|&(_, letter)| letter != '.') {
            let (_, color) = PALETTE.iter().find(|(name, _)| *name == letter).expect("it is in the palette");
            picture.put_pixel(x, y, Rgba(color.to_be_bytes()));
        }
    }
}

pub fn treasure() -> RgbaImage {
    let mut atlas = RgbaImage::new(32, 32);
    for (row, cells) in (0..).zip([&COIN[..], &SPARKLE, &GEMS, &FLAME]) {
        (0..).zip(cells).for_each(|(column, art)| draw(&mut atlas, 8 * column, 8 * row, art));
    }
    atlas
}

/// The top of the floor is 40 texels below the middle.
pub fn dungeon() -> RgbaImage {
    let (middle, floor) = (vec2(160.0, 96.0), 136);
    let lamps = [(vec2(-72.0, -12.0), 52.0), (vec2(72.0, -12.0), 52.0), (vec2(0.0, 26.0), 62.0)];
    let mut room = RgbaImage::from_fn(320, 192, |x, y| {
        let [x, y] = [x, y].map(u32::cast_signed);
        let (width, height, top) = if y < floor { (16, 8, y) } else { (32, 14, y - floor) };
        let shifted = x + top / height % 2 * width / 2;
        let own = hash(IVec3::new(shifted / width, top / height, width));
        let relief = match (shifted % width, top % height) {
            (0, _) => 0.4,
            (_, row) if row == height - 1 => 0.4,
            (1, _) | (_, 0) => 1.25,
            _ if hash(IVec3::new(x, y, 1)) < 0.05 => 0.8,
            _ => 1.0,
        };
        let glow =
            |&(lamp, reach): &(Vec2, f32)| (1.0 - (vec2(x as f32, y as f32) - middle).distance(lamp) / reach).max(0.0);
        // The light comes in bands, which are dithered where they meet.
        let band = (lamps.iter().map(glow).sum::<f32>() * 5.0 + 0.25 * ((x + y) % 2) as f32).floor() / 5.0;
        let stone = Vec3::new(34.0, 32.0, 56.0) + Vec3::new(120.0, 62.0, 10.0) * band;
        let color = stone * relief * (0.85 + 0.3 * own) * if y < floor { 1.0 } else { 1.35 };
        Rgba(color.extend(255.0).to_array().map(|channel| channel as u8))
    });
    draw(&mut room, 145, 115, CHEST);
    [85, 229].into_iter().for_each(|left| draw(&mut room, left, 86, SCONCE));
    room
}
