//! A network that reads images: what it makes of one, which pixels mattered, and which images it gets wrong.

use serde::{Deserialize, Serialize};

use super::Display;
use super::results::Prediction;
use super::trace::pass_of;
use crate::data::{Dataset, ImageSize, ImageStyle, Make, Rows, Stroke, class_targets};
use crate::math::View;
use crate::network::Batch;
use crate::network::backprop::input_gradient;
use crate::train::{DataPart, Snapshot};

/// At most this many misread images are listed.
const LISTED_MISTAKES: usize = 16;

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct ImageRequest {
    /// With none, the display's row is read, or else the first test row.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "[number, number][][]"))]
    pub strokes: Vec<Stroke>,
    /// The class that the error is measured from. By default it is the predicted one.
    pub toward: Option<usize>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "camelCase")]
pub struct ImageReading {
    /// How full each pixel is, from 0 to 1.
    pub ink: Vec<f64>,
    /// None for a drawing.
    pub row: Option<ImageRow>,
    /// The test row to offer next.
    pub next_row: usize,
    pub classes: Vec<String>,
    pub outputs: Vec<f64>,
    pub predicted: usize,
    pub toward: usize,
    /// ∂E/∂ink for each pixel, with `toward` as the target.
    pub gradient: Vec<f64>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ImageRow {
    pub id: usize,
    /// As the user knows it.
    pub number: usize,
    pub actual: usize,
}

/// Of the test rows if there are any.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Misreadings {
    pub is_test: bool,
    pub rows: usize,
    pub wrong: usize,
    pub classes: Vec<String>,
    pub listed: Vec<Misreading>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Misreading {
    pub row: ImageRow,
    pub predicted: usize,
    pub ink: Vec<f64>,
}

/// The inputs are an image if each is one column of numbers, and they fill rows of the display's width,
/// or with no width a square of at least 3 × 3.
pub fn image_size(data: &Dataset, display: &Display) -> Option<ImageSize> {
    let features = &data.preparation.features;
    let count = features.len();
    let are_columns = count == data.source.columns.len()
        && features.iter().all(|input| matches!(input.make, Make::Column(_)));
    let side = Some(count.isqrt()).filter(|&side| side >= 3 && side * side == count);
    let width = display.image_width.or(side).filter(|&width| width > 0 && count.is_multiple_of(width))?;
    are_columns.then_some(ImageSize { width, height: count / width })
}

fn style_of(data: &Dataset, display: &Display) -> Option<ImageStyle> {
    Some(ImageStyle::of(data.source.inputs.view(), image_size(data, display)?))
}

fn judged_rows(data: &Dataset) -> &Rows {
    data.test.as_ref().unwrap_or(&data.train)
}

/// With the snapshot's weights before its update. None unless the data is images of classes.
pub fn read_image(snapshot: &Snapshot, display: &Display, request: &ImageRequest) -> Option<ImageReading> {
    let setup = snapshot.setup();
    let data = &setup.data;
    let source = &data.source;
    let classes = source.classes.as_ref()?;
    let style = style_of(data, display)?;
    let ids = &judged_rows(data).ids;
    let id = display.row.filter(|&row| row < source.inputs.rows()).unwrap_or(ids[0]);
    let is_drawn = !request.strokes.is_empty();
    let image = if is_drawn { style.image_of(&request.strokes) } else { source.inputs.row(id).to_vec() };

    let inputs = data.preparation.apply(View::new(1, image.len(), &image));
    let outputs = snapshot.before.outputs(inputs.view());
    let predicted = setup.class_of(outputs.values());
    let toward = request.toward.filter(|&class| class < classes.names.len()).unwrap_or(predicted);
    let targets = class_targets(&[toward], classes.names.len(), data.plan.outputs);
    let pass = pass_of(snapshot, Batch { inputs: inputs.view(), targets: targets.view() });
    let by_input = input_gradient(setup.network(), snapshot.before.parameters(), &pass);
    // An input is (value − offset) / spread, and a pixel's value rises by the contrast as it is filled.
    let spreads = data.preparation.features.iter().map(|input| input.spread);
    let by_ink =
        by_input.values().iter().zip(spreads).map(|(slope, spread)| slope * style.contrast() / spread);
    Some(ImageReading {
        ink: style.ink_of(&image),
        row: (!is_drawn).then(|| ImageRow { id, number: source.number(id), actual: classes.labels[id] }),
        next_row: ids.iter().copied().find(|&next| next > id).unwrap_or(ids[0]),
        classes: classes.names.clone(),
        outputs: outputs.values().to_vec(),
        predicted,
        toward,
        gradient: by_ink.collect(),
    })
}

/// None unless the data is images of classes.
pub fn misreadings(snapshot: &Snapshot, display: &Display) -> Option<Misreadings> {
    let data = &snapshot.setup().data;
    let source = &data.source;
    let classes = source.classes.as_ref()?;
    let style = style_of(data, display)?;
    let mut listed = Vec::new();
    let judged = if data.test.is_some() { DataPart::Test } else { DataPart::Train };
    let score = snapshot.score(judged, &mut |id, outputs| {
        let Some(Prediction { actual, predicted }) = Prediction::of(snapshot.setup(), id, outputs) else {
            return;
        };
        if actual != predicted && listed.len() < LISTED_MISTAKES {
            let row = ImageRow { id, number: source.number(id), actual };
            listed.push(Misreading { row, predicted, ink: style.ink_of(source.inputs.row(id)) });
        }
    })?;
    Some(Misreadings {
        is_test: data.test.is_some(),
        rows: score.rows,
        wrong: score.rows - score.correct?,
        classes: classes.names.clone(),
        listed,
    })
}
