//! The one system of an import, while it is being written.

use crate::piece::Data;

/// The fields of a record.
pub type Fields = Vec<(&'static str, Data)>;

#[derive(Default)]
pub struct System {
    pub capacity: u32,
    pub emitters: Vec<Fields>,
    pub birth: Vec<Data>,
    pub update: Vec<Data>,
    pub material: Fields,
}

impl System {
    pub fn into_effect(self) -> Data {
        let system = Data::record([
            ("capacity", self.capacity.into()),
            ("emitters", Data::List(self.emitters.into_iter().map(Data::record).collect())),
            ("birth", Data::List(self.birth)),
            ("update", Data::List(self.update)),
            ("material", Data::record(self.material)),
        ]);
        Data::record([("version", 1u32.into()), ("systems", Data::List(vec![system]))])
    }
}
