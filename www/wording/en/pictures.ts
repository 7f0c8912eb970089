// The figures of the chapter.
import { rich } from "../kit.js";

export const pictures = {
  pictures: {
    learningRate: "learning rate",
    update: "update",
    weight: "weight",
    bias: "bias",
    error: "error",
    input: "input",
    output: "output",
    rule: "The derivative and the update",
    tangent: {
      slope: "slope",
      after: "after one step",
      ownStep: "its own step",
      to: "on to",
      summary: (
        height: string,
        name: string,
        value: string,
        cost: string,
        slope: string,
        next: string | null,
      ): string =>
        `The ${height} against ${name}. At ${value} it is ${cost}, and its slope is ${slope}.${next ? ` The step goes to ${next}.` : ""}`,
    },
    landscape: {
      start: "The start. The arrow keys move it",
      drag: "drag the start",
      offMap: "off the map",
      key: "the bluer, the lower · green is the next step",
      othersHeld: "the bluer, the lower · the other parameters are held still",
      needs: "A landscape needs two parameters.",
      summary: (updates: string, place: string, cost: string, isOnMap: boolean): string =>
        `Contours of the cost over two parameters. At update ${updates} the run stands at ${place}, where the cost is ${cost}.${isOnMap ? "" : " That is off the map."}`,
    },
    neuron: {
      sum: "weighted sum",
      height: (activation: string): string => `${activation}, and its slope`,
      drag: (z: unknown, bias: unknown): unknown => rich`Drag the black dot: ${bias} changes, and ${z} with it.`,
      needs: "Choose a weight of a unit whose activation is a curve of one sum, such as a sigmoid.",
      summary: (activation: string, z: string, a: string, slope: string): string =>
        `The curve of ${activation}, and of its slope. At this unit's sum, ${z}, the output is ${a} and the slope is ${slope}.`,
    },
    curve: {
      point: (number: string): string => `Point ${number}. The arrow keys move it`,
      drag: "drag any point",
      needs: "A curve needs data with one input, which is a number.",
      summary: (rows: string, cost: string, testCost: string | null): string =>
        `The network's output against its input, with ${rows} points of data. The training cost is ${cost}.${testCost ? ` The test cost is ${testCost}.` : ""}`,
    },
    contributions: {
      height: "part of the sum",
      key: (hasBias: boolean): string =>
        `Each thin curve is a hidden unit times its weight. ${hasBias ? "With the bias, they" : "They"} add up to the thick one.`,
      needs: "The units' parts need one input, one output, and a last hidden layer of at most 64 units.",
      summary: (units: string): string =>
        `What each hidden unit (there are ${units}) adds to the output's weighted sum, against the input, and that sum.`,
    },
    trainTest: {
      train: "training",
      test: "test",
      key: "The network never trains on the test rows.",
      least: (epoch: string): string => `The test cost was least at about epoch ${epoch}.`,
      remedy: "Try an L2 penalty, to keep the weights small.",
      penalty: "Both costs include the penalty.",
      needs: "This data has no test rows.",
      summary: (train: string, test: string, least: string | null): string =>
        `The cost by epoch. It is now ${train} on the training rows and ${test} on the test rows.${least ? ` The test cost has risen since epoch ${least}.` : ""}`,
    },
    plane: {
      before: "The inputs",
      flat: (output: string): string => `The output is ${output} everywhere.`,
      tied: "No class is ahead anywhere.",
      shape(hidden: string[], parameters: string): string {
        const sizes = new Set(hidden).size === 1 ? hidden[0] : hidden.join(", ");
        const layers = hidden.length === 1 ? "1 hidden layer" : `${hidden.length} hidden layers`;
        return `${hidden.length ? `${layers} of ${sizes}` : "No hidden layer"}, ${parameters} parameters`;
      },
      right: (correct: string, rows: string, isTest: boolean): string =>
        `${correct} of ${rows} ${isTest ? "test " : ""}points right`,
      summary: (shape: string, score: string): string =>
        `The plane of the two inputs, coloured by the class that is predicted, with the data on it. ${shape}: ${score}.`,
      noRival: "A second network needs the key “rival”, a few classes over two inputs, and a short run.",
      badRival: (reason: string): string => `The layers of “rival” do not suit this lab. ${reason}`,
    },
    hiddenSpace: {
      title: "What the hidden layer makes of them",
      key: "Here the output can only draw a straight line.",
      needs: "The hidden space needs two to six classes, and two units in the last hidden layer.",
      summary: (across: string, up: string): string =>
        `The same points, each at its hidden outputs ${across} and ${up}, with the straight boundary that the output layer draws between the classes.`,
    },
    passes: {
      nudging: "Nudging",
      backward: "Backpropagation",
      count: (passes: string): string => `${passes} passes`,
      howNudged: (parameters: string, nudge: string): string =>
        `One pass forward finds the cost. Then each parameter in turn (there are ${parameters}) is nudged by ${nudge}, and another pass finds how much the cost has changed.`,
      stopped: (passes: string): string => `To keep the page quick, only ${passes} of these passes were made.`,
      howBackward: "One pass forward and one pass back find every derivative, however many there are.",
      more: (count: string): string => `and ${count} more`,
      table: "The derivatives, found both ways",
      agreements: { agrees: "✓", kink: "at a corner", differs: "a poor estimate" },
      same: "Nudging only estimates a slope, so its last digits may differ.",
      some: (listed: string, all: string): string =>
        `These are ${listed} of the ${all}. Nudging only estimates a slope, so its last digits may differ.`,
    },
  },
};
