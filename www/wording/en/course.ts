/** The course page. It is not part of the script that lecturers embed. Each section is [heading, paragraph, thing to try]. */
export const courseEn = {
  language: "English",
  tryThis: "Try this.",
  credit:
    "Data: R. A. Fisher (1936), Iris; M. McLeish and M. Cecile (1989), Horse Colic; both from the UCI Machine Learning Repository, CC BY 4.0. Everything on this page runs in your browser.",
  navigation: {
    textbook: "Nine derivatives",
    iris: "Iris",
    "horse-colic": "Horse colic",
    activations: "Activations",
    losses: "Comparing",
    playground: "Playground",
    mazur: "Examples",
  },
  sections: {
    textbook: [
      "Nine derivatives",
      "The network above has nine parameters. To improve it, we need to know how the error changes with each one. Backpropagation finds that at three hubs first, working back from the error. After that, each of the nine derivatives is one multiplication.",
      "Press Step and check one chain with a calculator. Then double-click x₂ and make it 0: two derivatives become 0. Why those two? When you are ready, press Practise and work an update yourself.",
    ],
    xor: [
      "Four rows: XOR",
      "No straight line separates the four rows of XOR, but two hidden units can. With several rows, each has its own chain, and the update uses their mean.",
      "Press Play, and click each row. Then try “New random start” in Settings: some starts stall on a plateau or in a local minimum.",
    ],
    iris: [
      "The same engine learns Iris",
      "Four measurements of a flower go in, and one number comes out: 0 for setosa, 0.5 for versicolor and 1 for virginica. It trains on 90 flowers and is tested on 60 that it has never seen. The cost cannot go below ln 2 / 3 = 0.2310, because a third of the targets are 0.5, and each of those costs at least ln 2.",
      "Press Play and watch the species part. Then click a ringed flower and a weight, to see that flower's chain.",
    ],
    "iris-softmax": [
      "One output for each class",
      "The usual way today standardises the inputs and gives each species an output. Softmax turns the three into probabilities, and 300 updates are enough.",
      "Click a weight on the left. It reaches the error through all three outputs, so its derivative is a sum of three paths.",
    ],
    network: [
      "Any network",
      "The rule is the same for every shape. A unit's hub is the next layer's hubs, weighted and summed, times its own slope. So where a weight reaches the error by several paths, its derivative has one term for each.",
      "Press Step and read the two paths of w₁₁. Add a layer and step again: now there are four.",
    ],
    notations: [
      "Three notations, one run",
      "Books write the same numbers in different ways. Matrix notation does a whole layer at once. Threshold notation subtracts a threshold where we add a bias, and its g and e are minus our hubs, so its updates add.",
      "Press Step, then switch notation. Symbols and signs change; the cost does not.",
    ],
    "horse-colic": [
      "Horse colic: a recipe that struggles",
      "Will a horse with colic live? This classic recipe feeds 21 unscaled measurements to whole-number weights, one horse at a time. The sums are huge, so nearly all hidden outputs are saturated and pass almost no gradient. The published 76.9% is on the training rows. The run is chaotic: other starts land several points either side, and a few do no better than always saying “lived”.",
      "Run to the end and look at the hidden units. Then try two output units, or a new random start.",
    ],
    "horse-colic-scaled": [
      "Horse colic, repaired",
      "Standardised inputs and small starting weights keep the units out of saturation. This time 30% of the horses are held out, which is the honest test. Expect only about 69% on them: the problem is hard, and many measurements are missing.",
      "Run to the end, and compare the training score with the test score.",
    ],
    activations: [
      "Activations",
      "Every chain is multiplied by the slope of each activation on its way. A step has slope 0, so the hidden layer here gets no gradient at all, although the output layer still trains. As a rule, start with ReLU in a deep network and tanh in a small one, and keep sigmoid and softmax for outputs.",
      "Press Play: the hidden gradient stays at 0, and XOR is not learned. Then choose tanh, press Reset and run again.",
    ],
    vanishing: [
      "Fading gradients",
      "A sigmoid's slope is at most ¼, and a chain through six sigmoid layers has six such factors. So the first layer's gradient starts over a hundred times smaller than the output's, and learning barely begins.",
      "Compare the bars, then run to the end: the cost hardly moves. Choose tanh, compare the bars again, and run.",
    ],
    "dead-relu": [
      "Dead ReLUs",
      "One large step can push a ReLU's sum below 0 on every row. Its slope is then 0 everywhere, so no gradient can bring it back.",
      "Press Step a few times and watch units die. Then Reset, set the rate to 0.05 and run again.",
    ],
    losses: [
      "Squared error or cross-entropy?",
      "This one unit starts confidently wrong: it says 0.98 where the target is 0. Under squared error the chain includes the sigmoid's slope, which is tiny there, so learning starts slowly. Cross-entropy cancels that slope, and the hub is just y − Y.",
      "Run to the end and press “Keep this run”. Then choose cross-entropy and run again.",
    ],
    batches: [
      "One row, a few, or all",
      "An epoch is one pass over the training rows. With all rows in a batch it makes one exact update. With smaller batches it makes many rough ones, and gets further for the same arithmetic.",
      "Run to the end and keep the run. Do the same with a batch of 10, and of 1.",
    ],
    rates: [
      "Too small, too large",
      "The derivative gives the direction, and the rate gives the length of the step. Short steps crawl. Long ones overshoot, and can make the cost grow.",
      "Run to the end and keep the run. Do the same with rates of 0.01 and 2.",
    ],
    symmetry: [
      "Equal starting weights",
      "Hidden units that start equal get equal derivatives, so they stay equal for ever. These three act as one, and one is not enough for XOR.",
      "Run to the end and compare the units in the table. Keep the run, choose random starting weights, and run again.",
    ],
    playground: [
      "Playground",
      "Now make your own experiments. Choose the points, the inputs and the network, or bring a table of your own. Wherever you pause, a point and a weight still lead to their chain.",
      "Press Play, and watch the hidden units' lines combine into a circle. Then choose the spiral: it needs more, which “Solve the spiral” sets up.",
    ],
    mazur: [
      "Matt Mazur's example",
      "This is the 2-2-2 network of “A Step by Step Backpropagation Example”, in its own symbols, with its biases frozen. One published figure differs from ours: 0.291027924, the error after the update, is what you get by passing the error back through weights that were already updated. The right value is 0.291027774.",
      "Press Step, and choose w₁ to see its two paths.",
    ],
    "han-kamber": [
      "Han and Kamber's example",
      "This 3-2-1 network comes from the textbook Data Mining, as course handouts reproduce it. Its Err is minus our hub, so its updates add.",
      "Press Step. Why do w₂₄ and w₂₅ not move?",
    ],
    negnevitsky: [
      "Negnevitsky's example",
      "This is one row of XOR from the textbook Artificial Intelligence, as course notes reproduce it. Its thresholds θ are subtracted, so each is minus a bias.",
      "Press Step, then switch to scalar notation and watch which signs change.",
    ],
  } satisfies Record<string, [string, string, string]>,
};
