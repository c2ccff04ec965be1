//! Packing images into one.

use motes::render::Atlas;

#[test]
fn images_keep_their_texels_and_refuse_what_cannot_fit() {
    let sizes = [(3, 1), (2, 5), (4, 4), (1, 1), (3, 2)];
    let texels = Vec::from_iter(sizes.iter().zip(1..).map(|((x, y), shade)| vec![shade; 4 * x * y]));
    let images = Vec::from_iter(sizes.iter().zip(&texels).map(|(&(x, y), bytes)| (x as u32, y as u32, &bytes[..])));
    let sheet = Atlas::new(&images).unwrap();
    for (&[left, top, width, height], texels) in sheet.cells.iter().zip(&texels) {
        let row = |y| &sheet.rgba[4 * (y * sheet.width + left) as usize..][..4 * width as usize];
        assert_eq!(&Vec::from_iter((top..top + height).map(row)).concat(), texels);
    }
    let wide = vec![0; 4 * 4096];
    assert!(matches!(Atlas::new(&vec![(4096, 1, &wide[..]); 4097]), Err(motes::Error::TooLarge { .. })));
    assert!(matches!(Atlas::new(&[(2, 2, &wide)]), Err(motes::Error::WrongLength { .. })));
    assert!(matches!(Atlas::new(&[]), Err(motes::Error::Empty { .. })));
}
