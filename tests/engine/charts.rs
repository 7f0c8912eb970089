//! Any numbers can be charted, without a hang or a panic, and none is drawn where it is not.

use backprop_lab::plot::{AxisSpec, Chart, Line, Placed};
use plotters::prelude::{IntoDrawingArea, SVGBackend};
use proptest::prelude::*;

use crate::support::seeded;

fn draw(values: &[f64], log: bool) -> Placed {
    let axis = |pixels, log| AxisSpec { pixels, covers: Vec::new(), log, whole: false, ticks: 6 };
    let points = values.iter().enumerate().map(|(i, &value)| (i as f64, value)).collect();
    let lines = vec![Line { points, colour: 0xff, width: 1, dot: 0, dash: 0 }];
    let chart = Chart { x: axis([0, 100], false), y: axis([100, 0], log), grid: 0xff, lines };
    chart.draw(&SVGBackend::with_string(&mut String::new(), (100, 100)).into_drawing_area()).unwrap()
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn any_values_get_ticks_inside_the_chart(values in prop::collection::vec(prop::num::f64::ANY, 0..4), log: bool) {
        let placed = draw(&values, log);
        prop_assert!(!placed.y.is_empty());
        prop_assert!(placed.y.iter().all(|tick| tick.value.is_finite() && (0..=100).contains(&tick.at)));
    }
}

#[test]
fn points_fall_where_their_values_are() {
    assert_eq!(draw(&[0.0, 4.0, 1.0], false).ends, [Some((100, 75))]);
    assert_eq!(draw(&[1.0, 1e-4, 1e-2], true).ends, [Some((100, 50))]);
}

#[test]
fn nan_and_zero_on_a_log_axis_are_left_out() {
    assert_eq!([draw(&[1.0, f64::NAN], false).ends, draw(&[1.0, 0.0], true).ends], [[None], [None]]);
}
