//! Godot's scenes. The expected values are worked out from the engine's source, with y turned up in 2D.

use crate::support::*;
use motes::file::{EffectFile, FileErrorKind, Loader};
use motes::prelude::*;
use serde_json::json;
use std::f64::consts::PI;
use std::fs;

/// A scene from lines that are separated by `; `.
pub fn scene(lines: &str) -> String {
    format!("[gd_scene format=3]\n{}\n", lines.replace("; ", "\n").replace('\'', "\""))
}

/// One CPU node with no gravity, whose particles live for two seconds.
fn flat(resources: &str, keys: &str) -> EffectFile {
    let node = "[node name='A' type='CPUParticles2D']; amount = 1000; lifetime = 2; gravity = Vector2(0, 0)";
    load(scene(&format!("{resources}; {node}; {keys}")))
}

/// The same for a GPU node in 3D, with the keys of its process material and then its own.
fn spatial(resources: &str, process: &str, keys: &str) -> EffectFile {
    let material = "[sub_resource type='ParticleProcessMaterial' id='p']";
    let node =
        "[node name='A' type='GPUParticles3D']; amount = 1000; lifetime = 2; process_material = SubResource('p')";
    load(scene(&format!("{resources}; {material}; {process}; {node}; {keys}")))
}

const LAUNCH: &str = "spread = 0; initial_velocity_min = 10";

#[test]
fn slots_are_born_through_each_cycle() {
    let born = |keys: &str, seconds: f32| {
        let count =
            |dt: f32| run(&flat("", &format!("amount = 10; {keys}")), (seconds / dt).round() as u32, dt).counters();
        assert_eq!(count(0.05).born, count(0.01).born);
        (count(0.05).born, count(0.05).alive)
    };
    assert_eq!([born("", 0.5), born("", 4.9)], [(3, 3), (25, 10)]);
    assert_eq!([born("explosiveness = 0.5", 0.45), born("explosiveness = 0.5", 5.5)], [(5, 5), (30, 10)]);
    assert_eq!(born("explosiveness = 1", 6.1), (40, 10));
    assert_eq!([born("one_shot = true", 2.5), born("one_shot = true", 5.0)], [(10, 7), (10, 0)]);
    assert_eq!(born("speed_scale = 2; amount_ratio = 0.5", 1.1), (6, 5));
    assert_eq!(born("preprocess = 0.9", 0.0), (5, 5));
}

#[test]
fn a_node_with_less_preprocessing_waits() {
    let mut effect = run(&load(GODOT), 1, 0.01);
    assert_eq!([0, 1].map(|system| effect.particles::<Seen>(system).unwrap().len()), [21, 1]);
    assert_eq!(warnings(&load(GODOT)), "");
}

#[test]
fn gravity_has_three_defaults() {
    let fall = |file: EffectFile| first_born(&file, 1, 0.5).get::<Vel>().y;
    assert_eq!(fall(load(scene("[node name='A' type='CPUParticles2D']"))), -490.0);
    assert_eq!(fall(spatial("", "", "")), -4.9);
    let material =
        "[gd_resource type=\"ParticleProcessMaterial\" format=3]\n[resource]\nparticle_flag_disable_z = true";
    assert_eq!(fall(load(material)), 4.9);
    assert_says(warnings(&load(material)), "no amount");
}

#[test]
fn damping_is_linear_and_the_speed_scale_changes_only_the_pace() {
    let place = |keys: &str, steps| first_born(&flat("", &format!("{LAUNCH}; {keys}")), steps, 0.001);
    assert_place(place("damping_min = 20", 1500), [2.5, 0.0, 0.0], 0.01);
    assert_place(place("linear_accel_min = 4; direction = Vector2(0, 3)", 1000), [0.0, -12.0, 0.0], 0.01);
    assert_place(place("linear_accel_min = 4; gravity = Vector2(2, 0); speed_scale = 2", 500), [13.0, 0.0, 0.0], 0.02);
}

#[test]
fn turns_have_godots_senses() {
    let particle = |keys: &str| {
        let start = "emission_shape = 4; emission_points = PackedVector2Array(10, 0)";
        first_born(&flat("", &format!("{start}; {keys}")), 1, 1.0)
    };
    assert_place(particle("orbit_velocity_min = 0.25"), [0.0, 10.0, 0.0], 1e-3);
    assert_eq!(particle("tangential_accel_min = 3; radial_accel_max = -2").get::<Vel>(), vec3(-2.0, -3.0, 0.0));
    assert_near(particle("angle_min = 30; angular_velocity_min = 60").get::<Rotation>(), PI / 2.0, 1e-4);
    // The bottom of the picture leads.
    assert_near(particle(&format!("{LAUNCH}; particle_flag_align_y = true")).get::<Rotation>(), PI / 2.0, 1e-4);

    // +x × -y is -z.
    let process = "emission_shape_offset = Vector3(1, 0, 0); tangential_accel_min = 2; gravity = Vector3(0, -1, 0)";
    assert_eq!(first_born(&spatial("", process, ""), 1, 1.0).get::<Vel>(), vec3(0.0, -1.0, -2.0));
}

#[test]
fn poses_and_tints_accumulate_but_size_only_local_particles() {
    let particle = |keys: &str| {
        let parent =
            "position = Vector2(100, 0); rotation = 1.5707964; scale = Vector2(2, 2); modulate = Color(0.5, 1, 1, 1)";
        let own = "position = Vector2(5, 0); gravity = Vector2(1, 0); modulate = Color(0.5, 1, 1, 0.5)";
        let nodes =
            format!("[node name='R' type='Node2D']; {parent}; [node name='A' type='CPUParticles2D' parent='.']");
        let file = load(scene(&format!("{nodes}; {own}; {LAUNCH}; {keys}")));
        assert_eq!(material(&file, "tint"), json!([0.25, 1, 1, 0.5]));
        particles(&file, 1, 0.1)[0]
    };
    let (free, local) = (particle(""), particle("local_coords = true"));
    assert_place(free, [100.01, -12.0, 0.0], 1e-3);
    assert_place(local, [100.0, -12.02, 0.0], 1e-3);
    assert_eq!([free.get::<Size>(), local.get::<Size>()], [1.0, 2.0]);
    assert_near(free.get::<Rotation>(), 0.0, 1e-4);
    assert_near(local.get::<Rotation>(), -PI / 2.0, 1e-4);

    // The rows of a basis that takes x to -z, and then those of one that takes x to y and y to z.
    for (basis, expected) in
        [("0, 0, 1, 0, 1, 0, -1, 0, 0", [1.0, 2.0, 2.0]), ("0, 0, 1, 1, 0, 0, 0, 1, 0", [1.0, 3.0, 3.0])]
    {
        let file = spatial(
            "",
            &format!("{LAUNCH}; gravity = Vector3(0, 0, 0)"),
            &format!("transform = Transform3D({basis}, 1, 2, 3)"),
        );
        assert_place(
            particles(&file, 1, 0.1).into_iter().find(|it| it.get::<Life>().age == 0.1).unwrap(),
            expected,
            1e-3,
        );
    }
}

#[test]
fn shapes_have_godots_densities() {
    let length = |it: &Seen| it.get::<Pos>().length();
    let ball = newborns(&spatial("", "emission_shape = 1; emission_sphere_radius = 4", ""));
    assert_near(ball.iter().filter(|it| length(it) < 2.0).count() as f64, 500.0, 60.0);
    let rectangle = newborns(&flat("", "emission_shape = 3; emission_rect_extents = Vector2(8, 2)"));
    assert_extent(&rectangle, |it| it.get::<Pos>().x, [-8.0, 8.0], 0.1);
    assert_extent(&newborns(&flat("", "emission_shape = 2")), |it| it.get::<Pos>().z, [0.0; 2], 0.0);
    let ring = "emission_shape = 6; emission_ring_radius = 3; emission_ring_inner_radius = 2; emission_ring_height = 0";
    assert_extent(&newborns(&spatial("", ring, "")), length, [2.0, 3.0], 0.02);
    let fan =
        newborns(&spatial("", "initial_velocity_min = 1; spread = 30; flatness = 1; gravity = Vector3(0, 0, 0)", ""));
    assert_extent(&fan, |it| it.get::<Vel>().z + 99.0 * it.get::<Vel>().y, [-0.5, 0.5], 0.01);

    // The floats 1, 2 and 0.5.
    for bytes in ["0, 0, 128, 63, 0, 0, 0, 64, 0, 0, 0, 63", "'AACAPwAAAEAAAAA/'"] {
        let image = format!(
            "[sub_resource type='Image' id='i']; data = {{; 'data': PackedByteArray({bytes}),; 'format': 'RGBFloat'; }}"
        );
        let texture = format!("{image}; [sub_resource type='ImageTexture' id='t']; image = SubResource('i')");
        let file = spatial(&texture, "emission_shape = 4; emission_point_texture = SubResource('t')", "");
        assert_place(newborns(&file)[0], [1.0, 2.0, 0.5], 1e-4);
    }
}

#[test]
fn curves_are_cubic_and_gradients_have_three_joins() {
    let size = |slopes: &str| {
        let curve = format!("[sub_resource type='Curve' id='c']; _data = [Vector2(0, 0), 9, {slopes}, 9, 0, 0]");
        first_born(&flat(&curve, "scale_amount_max = 0.5; scale_amount_curve = SubResource('c')"), 1, 0.5).get::<Size>()
    };
    assert_near(size("0, 0, 0, Vector2(1, 1), 0"), 0.5 * 0.15625, 0.002);
    assert_near(size("2, 0, 0, Vector2(1, 1), 0"), 0.5 * 0.4375, 0.002);
    for (mode, expected) in [(0, 0.25), (1, 0.0), (2, 0.203125)] {
        let gradient = format!("[sub_resource type='Gradient' id='g']; interpolation_mode = {mode}");
        let file = flat(&gradient, "color = Color(2, 1, 1, 1); color_ramp = SubResource('g')");
        assert_near(first_born(&file, 1, 0.5).get::<Color>().x, 2.0 * expected, 0.008);
    }
    let drawn = newborns(&flat(
        "[sub_resource type='Gradient' id='g']",
        "color = Color(1, 0.5, 1, 1); color_initial_ramp = SubResource('g')",
    ));
    assert_extent(&drawn, |it| it.get::<Color>().y, [0.0, 0.5], 0.01);
}

#[test]
fn a_sheet_divides_its_texture_and_stops_at_its_last_frame() {
    let resources = "[sub_resource type='GradientTexture2D' id='t']; height = 16; [sub_resource type='CanvasItemMaterial' id='m']; \
        blend_mode = 1; particles_animation = true; particles_anim_h_frames = 4; particles_anim_v_frames = 2";
    let file =
        flat(resources, "amount = 1; texture = SubResource('t'); material = SubResource('m'); anim_speed_min = 2");
    let frame = |seconds| run(&file, 1, seconds).particles::<Parts![Frame]>(0).unwrap()[0].get::<Frame>().floor();
    assert_eq!([frame(0.3), frame(1.9)], [2.0, 7.0]);
    assert_eq!(newborns(&file)[0].get::<Scale>() * newborns(&file)[0].get::<Size>(), vec3(16.0, 8.0, 16.0));
    assert_eq!(material(&file, "blend")["encoded"]["destination"], "one");
}

#[test]
fn a_spatial_material_decides_what_reaches_the_quad() {
    let file = |keys: &str| {
        let quad = "[sub_resource type='QuadMesh' id='q']; size = Vector2(0.5, 0.5); material = SubResource('m')";
        let resources = format!("[sub_resource type='StandardMaterial3D' id='m']; {keys}; {quad}");
        spatial(&resources, "scale_min = 4; color = Color(0.5, 0.5, 0.5, 1)", "draw_pass_1 = SubResource('q')")
    };
    let look =
        |keys| newborns(&file(keys)).first().map(|it| (it.get::<Size>(), (it.get::<Color>().x * 1000.0).round()));
    assert_eq!(look("billboard_mode = 3"), Some((0.5, 1000.0)));
    assert_eq!(
        look("billboard_mode = 3; billboard_keep_scale = true; vertex_color_use_as_albedo = true"),
        Some((2.0, 500.0))
    );
    assert_eq!(look("vertex_color_use_as_albedo = true; vertex_color_is_srgb = true"), Some((2.0, 214.0)));
    assert_eq!([material(&file(""), "blend"), material(&file("transparency = 1"), "blend")], ["opaque", "alpha"]);
    assert_eq!(material(&file("billboard_mode = 2"), "form"), json!({"axial": [0, 1, 0]}));
}

#[test]
fn a_sub_emitter_has_only_its_parents_births() {
    let process = format!("{LAUNCH}; gravity = Vector3(0, 0, 0); sub_emitter_mode = 2; sub_emitter_amount_at_end = 3");
    let child = "[node name='B' type='GPUParticles3D' parent='.']; process_material = SubResource('still')";
    let still = "[sub_resource type='ParticleProcessMaterial' id='still']; gravity = Vector3(0, 0, 0)";
    let file = spatial(still, &process, &format!("amount = 1; one_shot = true; sub_emitter = NodePath('B'); {child}"));
    let children: Vec<Seen> = run(&file, 25, 0.1).particles(1).unwrap();
    assert_eq!(children.len(), 3);
    assert_place(children[0], [20.0, 0.0, 0.0], 1e-3);
}

#[test]
fn other_files_are_found_from_the_project_if_it_may_be_read() {
    let files = [
        ("project.godot", Vec::new()),
        ("fx/near.png", png(3, 3, [9; 4])),
        ("art/far.png", png(5, 5, [9; 4])),
        ("fx/slow.tres", "[gd_resource type=\"ParticleProcessMaterial\" format=3]\n[resource]\nodd = 1".into()),
    ];
    let folder = tempfile::tempdir().unwrap();
    for (path, bytes) in &files {
        fs::create_dir_all(folder.path().join(path).parent().unwrap())
            .and(fs::write(folder.path().join(path), bytes))
            .unwrap();
    }
    let text = |texture: &str| {
        let resources =
            format!("[ext_resource path='res://{texture}' id='1']; [ext_resource path='res://fx/slow.tres' id='2']");
        scene(&format!(
            "{resources}; [node name='A' type='GPUParticles2D']; texture = ExtResource('1'); process_material = ExtResource('2')"
        ))
    };
    let from_disk = |loader: Loader, texture| {
        fs::write(folder.path().join("fx/a.tscn"), text(texture)).unwrap();
        loader.load(folder.path().join("fx/a.tscn")).unwrap()
    };
    let size = |file: &EffectFile| newborns(file)[0].get::<Size>();
    assert_eq!(size(&from_disk(Loader::new(), "fx/near.png")), 3.0);
    assert_eq!(size(&from_disk(Loader::new().assets(folder.path()), "art/far.png")), 5.0);
    let outside = warnings(&from_disk(Loader::new(), "art/far.png"));
    assert_says(&outside, "A.texture: the texture \"res://art/far.png\" was not found");
    assert_says(&outside, "line 6, A.process_material.odd: this is not played");

    let assets = |name: &str| files.iter().find(|file| file.0 == name).map(|file| file.1.clone());
    assert_eq!(size(&Loader::new().read_asset("fx/a.tscn", text("art/far.png").as_bytes(), assets).unwrap()), 5.0);
    assert_says(refusal(text("a.png")), "A.process_material: \"res://fx/slow.tres\" was not found");
}

#[test]
fn files_load_as_they_are_really_saved() {
    let label = "[node name=\"L\" type=\"Label\" parent=\".\" groups=[\"a b\"]]\ntext = \"one \\\" (\n[node]\" ; note\nx = {\n1: [2]\n}";
    let windows = format!("\u{feff}; A comment.\r\n{}", GODOT.replace('\n', "\r\n"));
    for text in [windows, format!("{GODOT}{label}"), GODOT.replace("format=3", "format=4").replace(" = ", "=")] {
        assert_eq!(load(text).to_json(), load(GODOT).to_json());
    }
}

#[test]
fn what_is_lost_or_wrong_names_its_key() {
    let track = "[sub_resource type='Animation' id='a']; tracks/0/path = NodePath('.:amount')";
    let others = "trail_enabled = true; [node name='Wall' type='GPUParticlesCollisionBox3D' parent='.']";
    let warnings =
        warnings(&spatial(track, "turbulence_enabled = true; turbulence_noise_scale = 2; new_in_5 = 1", others));
    for words in
        ["turbulence_enabled: ", "new_in_5: ", "A.trail_enabled: ", "Wall: ", "tracks/0/path: ", "draw_pass_1: "]
    {
        assert_says(&warnings, words);
    }
    assert_eq!(warnings.lines().count(), 6);

    let changed = |from, to| refusal(GODOT.replace(from, to));
    assert_says(changed("format=3", "format=2"), "line 1, format: this is from Godot 3");
    assert_says(
        changed("ParticleProcessMaterial", "ShaderMaterial"),
        "Flame.process_material: a custom process shader",
    );
    assert_says(changed("Particles2D", "Sprite"), "no CPUParticles node");
    assert_says(changed("Vector2(0, -8)", "Vector2(0, -8"), "line 49: a bracket");
    assert_says(changed("amount = 40", "amount = many"), "line 50, Flame.amount: \"many\" is not a number");
    assert_says(changed("SubResource(\"glow\")", "SubResource(\"x\")"), "Flame.material: there is no sub_resource");
    let crowd = scene(&"[node name='A' type='CPUParticles2D' parent='.']; ".repeat(65));
    for large in [changed("amount = 40", "amount = 9000000"), changed("width = 4", "width = 99999"), refusal(crowd)] {
        assert_eq!(large.kind(), FileErrorKind::TooLarge);
    }
}
