//! What an editor or a profiler asks of a file.

use crate::support::*;
use motes::file::{Loader, Registry};
use motes::piece::{Description, Kind, Referent};

#[test]
fn each_system_is_counted_and_observed_by_its_index_in_the_file() {
    let file = load(
        r#"(version: 1, systems: [
            (name: "child", capacity: 5, trail: (seconds: 1)),
            (emitters: [(pulses: [(count: 3)])], sub_emitters: [(on: birth, system: "child", count: 4)]),
        ])"#,
    );
    let mut effect = file.spawner().spawn().unwrap();
    let mut order = Vec::new();
    effect.step_observed(0.1, |system| order.push(system)).unwrap();
    assert_eq!(order, [1, 0]);
    assert_eq!([0, 1].map(|system| effect.system_counters(system)).map(|it| (it.alive, it.dropped)), [(5, 7), (3, 0)]);
    #[cfg(feature = "render")]
    assert_eq!(
        [0, 1].map(|it| Vec::from_iter(effect.system_draws(it).map(|draw| draw.count()))),
        [vec![5, 5], vec![3]]
    );
}

/// The fields that hold text, and do not say what it names.
fn free_texts(holder: &Description, found: &mut Vec<&'static str>) {
    for field in &holder.fields {
        match if let Kind::List(item) = &field.kind { &**item } else { &field.kind } {
            Kind::Text if field.refers_to.is_none() => found.push(field.name),
            Kind::Record(record) => free_texts(record, found),
            Kind::Choice(_, choices) => choices.iter().for_each(|choice| free_texts(choice, found)),
            _ => {}
        }
    }
}

#[test]
fn every_text_that_names_something_says_what() {
    let registry = Registry::new().shader("glow", "", &[]);
    let mut free = Vec::new();
    free_texts(&registry.describe_effect(), &mut free);
    free.sort_unstable();
    free.dedup();
    assert_eq!(free, ["$schema", "description", "name"]);
    assert_eq!(registry.names(Referent::Shader), ["glow"]);
    assert!(registry.names(Referent::Part).contains(&"lifetime"));
}

#[test]
fn an_image_is_decoded_again_only_if_its_file_has_changed() {
    let text = ron("", r#"material: (texture: "a.png")"#);
    let [first, second] = [[1; 4], [2; 4]].map(|color| png(512, 512, color));
    let read =
        |loader: Loader, image: &Vec<u8>| loader.read("a.ron", text.as_bytes(), |_| Some(image.clone())).unwrap();
    let earlier = read(Loader::new(), &first);
    let allocated =
        |image| allocation_counter::measure(|| drop(read(Loader::new().reusing(&earlier), image))).bytes_total;
    assert!(allocated(&first) < 1 << 20 && allocated(&second) > 1 << 20);
    assert_eq!(read(Loader::new().reusing(&earlier), &second).export("b.ron").unwrap()[0].1, second);
}
