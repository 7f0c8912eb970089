// Compiled against the installed package. An expected error that does not occur fails the compilation.
import { type Config, differentiate, init, Trainer } from "backprop-lab";

await init();
const config: Config = { lesson: "iris", seed: 7, batch: "all", optimizer: "adam" };
const trainer: Trainer = new Trainer(config);
new Trainer({ data: { inputs: [[0]], targets: [[1]] }, layers: [{ units: 1, activation: "leaky-relu" }] });
new Trainer({ data: { table: "a,b\n1,x\n2,y", target: "b", ignore: [] } });
trainer.configure({ rate: 0.5 });
export const isRight: boolean = trainer.checkAnswer({ layer: 0, unit: 0, input: "bias", derivative: "0,1" }).correct;
trainer.setParameters(trainer.parameters());

export const slope: number = differentiate("x^2", { x: 3 }).gradients.x;
export const weight: number = trainer.step().gradients[0].weights[0][0];
export const outputs: number[][] = Trainer.load(trainer.save()).predict([[5, 3, 1, 0]]);
export const correct: number | null | undefined = trainer.evaluate().test?.correct;

const lab = document.createElement("backprop-lab");
await lab.ready;
lab.addEventListener("backprop-change", (event) => trainer.seek(event.detail.step));
lab.trainer.run(1);

// @ts-expect-error: an unknown key
new Trainer({ lesson: "iris", learningRate: 0.5 });
// @ts-expect-error: an unknown activation
new Trainer({ layers: [{ units: 1, activation: "swish" }] });
// @ts-expect-error: a batch is a number or "all"
trainer.configure({ batch: "some" });
// @ts-expect-error: a count is a number
trainer.run("10");
// @ts-expect-error: there may be no test rows
trainer.evaluate().test.cost;
// @ts-expect-error: a weight is a number
trainer.parameters()[0].weights[0][0].toUpperCase();
// @ts-expect-error: the element's trainer cannot be replaced
lab.trainer = trainer;
