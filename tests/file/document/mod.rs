//! Reading, writing and editing the text of an effect.

mod editing;
mod parsing;
mod properties;

use motes::piece::Data;

const RON: &str = r#"// Sparks.
Effect(
    version: 1,
    systems: [
        (
            capacity: 0x10, // Few.
            birth: [sphere(radius: 2), size(1, 2)],
            update: [ // In order.
                // Down,
                // and hard.
                gravity((0, -9.81)),
                drag(2), // Air.

                // A heading.

                advance,
            ],
            trail: None,
        ),
    ],
)
"#;

const JSON: &str = r#"{
	"$schema": "effect.schema.json",
	"systems": [
		{
			"capacity": 1.6e1,
			"birth": [{"sphere": {"radius": 2}}, {"size": [1, 2]}],
			"emitters": [],
			"update": [
				{"drag": 2},
				"advance"
			]
		}
	]
}
"#;

fn data(text: &str) -> Data {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}
