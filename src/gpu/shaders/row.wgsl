// How traced code reads and writes the thread's own particle.

fn load(column: u32) -> u32 {
    return columns[column_word(column, row)];
}

fn load_float(column: u32) -> f32 {
    return bitcast<f32>(load(column));
}

fn store(column: u32, value: u32) {
    columns[column_word(column, row)] = value;
}

fn store_float(column: u32, value: f32) {
    store(column, bitcast<u32>(value));
}
