//! Backpropagation against central differences of the cost.

use backprop_lab::json;
use proptest::prelude::*;

use crate::support::{assert_close, flat, random_config, seeded, trainer};

proptest! {
    #![proptest_config(seeded(300))]

    /// Some cases have more rows than one block holds.
    #[test]
    fn gradients_equal_central_differences(seed: u32, rows in prop_oneof![9 => Just(6usize), 1 => Just(300)]) {
        let mut config = random_config(seed, 5, rows);
        config["batch"] = json!("all");
        let mut trainer = trainer(config);
        let start = trainer.now().clone();
        let gradients = flat(&trainer.step().unwrap().gradients);
        let cost_at = |index: usize, shift: f64| {
            let mut parameters = start.parameters().to_vec();
            parameters[index] += shift;
            start.setup.training_cost(&parameters)
        };
        for (index, &gradient) in gradients.iter().enumerate() {
            let slope = |h: f64| (cost_at(index, h) - cost_at(index, -h)) / (2.0 * h);
            // A kink within the wider step makes the two estimates differ; the narrower is then clear of it.
            let expected = if (slope(1e-5) - slope(1e-7)).abs() < 1e-6 { slope(1e-5) } else { slope(1e-8) };
            assert_close(gradient, expected, 1e-6 * (1.0 + expected.abs() + cost_at(index, 0.0)));
        }
    }
}
