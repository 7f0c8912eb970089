//! A column's size makes no difference once it is scaled.

use backprop_lab::json;

use super::{measure, rows};
use crate::support::{assert_close, trainer};

#[test]
fn huge_and_tiny_columns_scale_like_any_other() {
    let scaled = |exponent: i32| {
        let table =
            rows("x,y", 20, |row| format!("{}e{exponent},{}e{exponent}", measure(row), measure(row + 50)));
        let trainer = trainer(json!({ "data": { "table": table } }));
        let train = &trainer.now().setup.data.train;
        [train.inputs.values(), train.targets.values()].concat()
    };
    for exponent in [200, -200, 306, -305] {
        for (got, expected) in scaled(exponent).into_iter().zip(scaled(0)) {
            assert_close(got, expected, 1e-12);
        }
    }
}
