//! What the compiler says about typical mistakes. The `.stderr` files are text that users read.
#![cfg(test)]

mod corrected;

#[test]
fn mistakes_are_named_in_the_users_words() {
    trybuild::TestCases::new().compile_fail("fail/*.rs");
}
