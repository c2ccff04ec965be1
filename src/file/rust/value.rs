//! Pieces and their values as Rust expressions. Each gives exactly the numbers that reading the file gives.

use crate::file::build::piece::{PieceSpec, parameters_in};
use crate::file::shape::checker::is_scalar;
use crate::piece::reading::parameter_name;
use crate::piece::{Data, Description, Field, Kind, Reading, Unit};
use glam::{Quat, Vec3, Vec4};

pub(super) struct ValueWriter<'a> {
    pub reading: Reading<'a>,
    /// The identifier of each named parameter.
    pub parameters: &'a [String],
    /// Whether a value can be anything that converts to its type, as the stock constructors allow.
    pub converts: bool,
}

impl ValueWriter<'_> {
    pub fn piece(&mut self, piece: &PieceSpec) -> String {
        self.reading = piece.source.reading(&self.reading);
        self.converts = !piece.entry.is_own;
        let data = &piece.source.data;
        let mut code = self.described(&piece.entry.description, data).replace("{generics}", &piece.entry.generics);
        if code.starts_with("MeshSurface::") && data.argument("triangles").items().is_empty() {
            code += ".by_vertex()";
        }
        match &piece.source.switch {
            Some(on) => format!("Switch {{ on: {}, affector: {code} }}", self.value(on, &Kind::Flag)),
            None => code,
        }
    }

    /// Fills in the template, and then sets the fields that it leaves out.
    fn described(&mut self, description: &Description, data: &Data) -> String {
        let template = &description.rust;
        let is_own = !self.converts && !template.starts_with("Falloff::");
        let placeholder = |field: &Field| format!("{{{}}}", field.name);
        let mut code = String::from(if is_own { "super::" } else { "" });
        // One pass, so that a value is never searched for placeholders.
        for part in template.split_inclusive('}') {
            match description.fields.iter().find_map(|field| Some((part.strip_suffix(&placeholder(field))?, field))) {
                Some((before, field)) => code += &(before.to_owned() + &self.field(field, data.argument(field.name))),
                None => code += part,
            }
        }
        for field in description.fields.iter().filter(|field| !template.contains(&placeholder(field))) {
            let data = data.argument(field.name);
            let value = self.field(field, data);
            code = match (&field.kind, data) {
                _ if field.default.as_ref().is_some_and(|default| self.field(field, default) == value) => code,
                (Kind::Flag, Data::Flag(_)) => format!("{code}.{}()", field.method),
                (Kind::Flag, _) => format!("{{ let mut piece = {code}; piece.{} = {value}; piece }}", field.name),
                _ => format!("{code}.{}({value})", field.method),
            };
        }
        code
    }

    fn field(&mut self, field: &Field, data: &Data) -> String {
        let outer = self.reading;
        self.reading = outer.in_unit(field.unit);
        let code = match data {
            Data::Null => "None".into(),
            _ if field.default == Some(Data::Null) && !self.converts => {
                format!("Some({})", self.value(data, &field.kind))
            }
            _ => self.value(data, &field.kind),
        };
        self.reading = outer;
        code
    }

    pub fn value(&mut self, data: &Data, kind: &Kind) -> String {
        match kind {
            Kind::Flag => self.reference(data).unwrap_or_else(|| (*data == Data::Flag(true)).to_string()),
            Kind::Count => (data.as_number().unwrap_or_default() as u32).to_string(),
            Kind::Number => self.number(data),
            Kind::Text => format!("{:?}.into()", data.as_text().unwrap_or_default()),
            Kind::Grid(_) => {
                let index = self.reading.grids.iter().position(|(name, _)| data.as_text() == Some(name));
                format!("self::grid_{}()", index.expect("the grids of a file have been loaded"))
            }
            Kind::FlatVector => self.vector(data) + ".truncate()",
            Kind::Vector => self.vector(data),
            Kind::Rotation => self.turn(data),
            Kind::Color => self.color(data),
            Kind::Spread(kind) => self.varied(data, kind),
            Kind::Curve(kind) => self.curve(data, kind),
            Kind::List(kind) => self.list(data, kind),
            Kind::Tuple(kinds) => {
                let items = data.items().iter().zip(kinds).map(|(item, kind)| self.value(item, kind));
                format!("[{}]", Vec::from_iter(items).join(", "))
            }
            Kind::Record(description) => self.described(description, data),
            Kind::Choice("solid", _) if !self.converts => {
                self.converts = true;
                let solid = self.value(data, kind);
                self.converts = false;
                format!("AnySolid::from({solid})")
            }
            Kind::Choice(_, choices) => {
                let choice = choices.iter().find(|choice| data.as_name() == Some(&choice.name));
                self.described(choice.expect("the name has been checked"), data)
            }
            Kind::Piece(_) => unreachable!("only a switch holds a piece"),
        }
    }

    /// The expression for a named parameter, if `data` is one.
    fn reference(&self, data: &Data) -> Option<String> {
        let name = parameter_name(data)?;
        let index = self.reading.parameter_names.iter().position(|known| known == name)?;
        let term = |field, sign| data.field(field).map(|it| format!(" {sign} {:?}", self.reading.plain_number(it)));
        let terms = term("times", '*').unwrap_or_default() + &term("plus", '+').unwrap_or_default();
        Some(format!("parameters.{}{terms}", self.parameters[index]))
    }

    fn plain_number(&self, data: &Data) -> String {
        self.reference(data).unwrap_or_else(|| format!("{:?}", self.reading.plain_number(data)))
    }

    fn number(&self, data: &Data) -> String {
        let number = self.plain_number(data);
        if self.reading.unit == Unit::Degrees && number != "0.0" {
            format!("f32::to_radians({number})")
        } else {
            number
        }
    }

    fn is_constant(&self, data: &Data) -> bool {
        parameters_in(data, self.reading.parameter_names) == 0
    }

    fn vector(&self, data: &Data) -> String {
        match (self.reference(data), self.reading.unit) {
            (Some(vector), Unit::Degrees) => format!("Vec3::map({vector}, f32::to_radians)"),
            (Some(vector), _) if vector.contains(' ') => format!("Vec3::from({vector})"),
            (Some(vector), _) => vector,
            (None, unit) if unit != Unit::Degrees && self.is_constant(data) => vector(self.reading.vector(data)),
            (None, unit) => {
                let z = if unit == Unit::Scale { "1.0" } else { "0.0" };
                let component = |index| data.items().get(index).map_or(z.into(), |it| self.number(it));
                format!("vec3({})", [0, 1, 2].map(component).join(", "))
            }
        }
    }

    fn color(&self, data: &Data) -> String {
        if self.is_constant(data) {
            return color(self.reading.color(data));
        }
        let channel = |index| data.items().get(index).map_or("1.0".into(), |it| self.plain_number(it));
        self.reference(data).unwrap_or_else(|| format!("vec4({})", [0, 1, 2, 3].map(channel).join(", ")))
    }

    fn turn(&self, data: &Data) -> String {
        let radians = |data| format!("f32::to_radians({})", self.plain_number(data));
        match data.items() {
            _ if self.is_constant(data) => rotation(self.reading.turn(data)),
            [x, y, z] => format!("motes::rotation_from_angles([{}])", [x, y, z].map(radians).join(", ")),
            _ => format!("motes::rotation_from_angles([0.0, 0.0, {}])", radians(data)),
        }
    }

    fn varied(&mut self, data: &Data, kind: &Kind) -> String {
        let pair = |first, second| data.field(first).zip(data.field(second));
        let (variant, ends) = match (data.items(), pair("min", "max"), pair("from", "to")) {
            ([min, max], ..) if is_scalar(kind) => ("Range", vec![min, max]),
            (_, Some((min, max)), _) => ("Range", vec![min, max]),
            (_, _, Some((from, to))) => ("Line", vec![from, to]),
            _ => ("Constant", vec![data]),
        };
        let ends = Vec::from_iter(ends.into_iter().map(|end| self.value(end, kind)));
        if self.converts && variant != "Line" {
            ends.join("..")
        } else {
            format!("Spread::{variant}({})", ends.join(", "))
        }
    }

    fn curve(&mut self, data: &Data, kind: &Kind) -> String {
        let items = if data.as_name().is_some() { data.argument("keys").items() } else { data.items() };
        let key = |item: &Data| match item {
            Data::List(key) => format!("({}, {})", self.plain_number(&key[0]), self.value(&key[1], kind)),
            value => self.value(value, kind),
        };
        let keys = format!("[{}]", Vec::from_iter(items.iter().map(key)).join(", "));
        let has_places = matches!(items.first(), Some(Data::List(_)));
        let curve = if has_places { format!("Curve::new({keys})") } else { format!("Curve::even(&{keys})") };
        match data.as_name() {
            Some(join) => format!("{curve}.{join}()"),
            None if self.converts => keys,
            None => curve,
        }
    }

    fn list(&mut self, data: &Data, kind: &Kind) -> String {
        let items = Vec::from_iter(data.items().iter().map(|item| self.value(item, kind)));
        match kind {
            _ if !self.converts => format!("vec![{}]", items.join(", ")),
            Kind::Choice("solid", _) if items.is_empty() => "[Plane::GROUND; 0]".into(),
            Kind::Choice("solid", _) => nest(items, 4),
            _ => format!("&[{}]", items.join(", ")),
        }
    }
}

/// The one item, or tuples of tuples that each have at most `most`. There must be an item.
pub(super) fn nest(mut items: Vec<String>, most: usize) -> String {
    while items.len() > 1 {
        let tuple =
            |chunk: &[String]| if chunk.len() == 1 { chunk[0].clone() } else { format!("({})", chunk.join(", ")) };
        items = items.chunks(most).map(tuple).collect();
    }
    items.concat()
}

pub(super) fn vector(vector: Vec3) -> String {
    let named = [("ZERO", Vec3::ZERO), ("ONE", Vec3::ONE), ("X", Vec3::X), ("Y", Vec3::Y), ("Z", Vec3::Z)];
    // The bits are compared, because -0.0 equals 0.0.
    match named.into_iter().find(|(_, it)| it.to_array().map(f32::to_bits) == vector.to_array().map(f32::to_bits)) {
        Some((name, _)) => format!("Vec3::{name}"),
        None => format!("vec3({:?}, {:?}, {:?})", vector.x, vector.y, vector.z),
    }
}

pub(super) fn color(color: Vec4) -> String {
    format!("vec4({:?}, {:?}, {:?}, {:?})", color.x, color.y, color.z, color.w)
}

/// It is written as numbers, because the compiler's own sines may differ in their last bit.
pub(super) fn rotation(turn: Quat) -> String {
    if turn.to_array().map(f32::to_bits) == Quat::IDENTITY.to_array().map(f32::to_bits) {
        return "Quat::IDENTITY".into();
    }
    format!("Quat::from_xyzw({:?}, {:?}, {:?}, {:?})", turn.x, turn.y, turn.z, turn.w)
}
