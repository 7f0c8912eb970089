//! The handwritten digits, and what is shown of a network that reads images.

use backprop_lab::data::BuiltIn;
use backprop_lab::explain::{ImageReading, ImageRequest, misreadings, read_image};
use backprop_lab::json;

use crate::lab::Lab;
use crate::support::{finished, trainer};

fn reading(lab: &Lab, strokes: Vec<Vec<(u16, u16)>>, toward: Option<usize>) -> Option<ImageReading> {
    read_image(&lab.coming_update(), &lab.notes.display, &ImageRequest { strokes, toward })
}

#[test]
fn the_data_is_that_of_scikit_learn() {
    let source = BuiltIn::Digits.source();
    let labels = source.classes.unwrap().labels;
    let counts: Vec<usize> =
        (0..10).map(|digit| labels.iter().filter(|&&label| label == digit).count()).collect();
    assert_eq!(counts, [178, 182, 177, 183, 181, 182, 181, 179, 174, 180]);
    assert_eq!(source.inputs.values().iter().sum::<f64>(), 561_718.0);
    assert_eq!(source.inputs.row(0)[..8], [0.0, 0.0, 5.0, 13.0, 9.0, 1.0, 0.0, 0.0]);
}

#[test]
fn the_lesson_reads_96_in_100_test_images_from_any_seed() {
    for seed in 1..=10 {
        let lab = finished("digits", json!({ "seed": seed }));
        let test = lab.evaluate().test.unwrap();
        let right = test.correct.unwrap();
        assert!(100 * right >= 96 * test.rows, "seed {seed}: {right} of {}", test.rows);
        let misread = misreadings(&lab.coming_update(), &lab.notes.display).unwrap();
        assert_eq!((misread.wrong, misread.listed.len()), (test.rows - right, misread.wrong.min(16)));
        assert!(misread.listed.iter().all(|image| image.predicted != image.row.actual));
    }
}

#[test]
fn each_pixels_derivative_agrees_with_a_central_difference() {
    const NUDGE: f64 = 1e-6;
    for scale in ["range", "standard"] {
        let mut lab = trainer(json!({ "lesson": "digits", "scale": scale }));
        lab.run(20).unwrap();
        let read = reading(&lab, vec![vec![(200, 100), (700, 100), (400, 900)]], Some(4)).unwrap();
        for (pixel, derivative) in read.gradient.iter().enumerate() {
            let error = |nudge: f64| {
                let mut ink = read.ink.clone();
                ink[pixel] += nudge;
                let values: Vec<f64> = ink.iter().map(|share| 16.0 * share).collect();
                -lab.predict(&json!([values])).unwrap().row(0)[4].ln()
            };
            let measured = (error(NUDGE) - error(-NUDGE)) / (2.0 * NUDGE);
            assert!((derivative - measured).abs() < 1e-6, "{scale}, pixel {pixel}: {derivative}, {measured}");
        }
    }
}

#[test]
fn a_drawing_is_written_in_the_style_of_any_images() {
    // Three across and five down, dark on light: a bar down the middle, and the same with a gap.
    let bar =
        |gap: usize| (0..15).map(|pixel| if pixel % 3 == 1 && pixel != gap { 0 } else { 255 }).collect();
    let inputs: [Vec<u8>; 3] = [bar(99), bar(99), bar(7)];
    let data = json!({ "inputs": inputs, "targets": [[1], [1], [0]] });
    let line = || vec![vec![(900, 100), (900, 300)]];
    assert!(reading(&trainer(json!({ "data": data })), line(), None).is_none());

    let lab = trainer(json!({ "data": data, "imageWidth": 3 }));
    let ink = reading(&lab, line(), None).unwrap().ink;
    assert!(ink.iter().enumerate().all(|(pixel, &share)| (share > 0.5) == (pixel % 3 == 1)), "{ink:?}");
    for strokes in [vec![vec![]], vec![vec![(5, 5)]], vec![vec![(0, 500), (1000, 500)]]] {
        let read = reading(&lab, strokes, None).unwrap();
        assert!(read.outputs.iter().chain(&read.gradient).all(|number| number.is_finite()));
    }
}
