// The figures of the chapter.
import type { pictures as en } from "../en/pictures.js";
import { rich } from "../kit.js";
import { spaced } from "./spacing.js";

export const pictures: typeof en = {
  pictures: {
    learningRate: "学习率",
    update: "更新次数",
    weight: "权重",
    bias: "偏置",
    error: "误差",
    input: "输入",
    output: "输出",
    rule: "导数与更新",
    tangent: {
      slope: "斜率",
      after: "走一步之后",
      ownStep: "只更新它",
      to: "走到",
      summary: (height, name, value, cost, slope, next) =>
        `${height}随 ${name} 变化的曲线。在 ${value} 处，${height}为 ${cost}，斜率为 ${slope}。${next ? `这一步走到 ${next}。` : ""}`,
    },
    landscape: {
      start: "起点，可用方向键移动",
      drag: "拖动起点",
      offMap: "已跑出图外",
      key: "越蓝越低 · 绿色是下一步",
      othersHeld: "越蓝越低 · 其余参数保持不变",
      needs: "画等高线需要两个参数。",
      summary: (updates, place, cost, isOnMap) =>
        `代价关于两个参数的等高线图。更新 ${updates} 次后位于 ${place}，代价为 ${cost}。${isOnMap ? "" : "这个位置已在图外。"}`,
    },
    neuron: {
      sum: "加权和",
      height: (activation) => spaced`${activation} 及其导数`,
      drag: (z, bias) => rich`拖动黑点：${bias} 会改变，${z} 也随之改变。`,
      needs: "请选择一个权重，它所在神经元的激活函数须是单个加权和的曲线，例如 sigmoid。",
      summary: (activation, z, a, slope) =>
        spaced`${activation} 及其导数的曲线。这个神经元的加权和为 ${z}，输出为 ${a}，导数为 ${slope}。`,
    },
    curve: {
      point: (number) => `第 ${number} 个点，可用方向键移动`,
      drag: "每个点都可以拖动",
      needs: "画曲线需要数据只有一个数值输入。",
      summary: (rows, cost, testCost) =>
        `网络的输出随输入变化的曲线，图上有 ${rows} 个数据点。训练代价为 ${cost}。${testCost ? `测试代价为 ${testCost}。` : ""}`,
    },
    contributions: {
      height: "加权和的各项",
      key: (hasBias) => `每条细线是一个隐层神经元的输出乘以它的权重。它们${hasBias ? "与偏置" : ""}相加，就是粗线。`,
      needs: "画各神经元的贡献需要一个输入、一个输出，且最后一个隐层不超过 64 个神经元。",
      summary: (units) => `${units} 个隐层神经元各自对输出加权和的贡献随输入变化的曲线，以及它们的总和。`,
    },
    trainTest: {
      train: "训练",
      test: "测试",
      key: "测试样本从不参与训练。",
      least: (epoch) => `测试代价在第 ${epoch} 轮前后最低。`,
      remedy: "试试 L2 正则化，让权重保持较小。",
      penalty: "两条曲线都含正则化项。",
      needs: "这份数据没有测试样本。",
      summary: (train, test, least) =>
        `各轮的代价。目前训练集上为 ${train}，测试集上为 ${test}。${least ? `测试代价从第 ${least} 轮起回升。` : ""}`,
    },
    plane: {
      before: "输入空间",
      flat: (output) => `输出处处为 ${output}`,
      tied: "处处都没有哪个类别占优",
      shape(hidden, parameters) {
        const sizes = hidden.length > 1 && new Set(hidden).size === 1 ? `各 ${hidden[0]}` : hidden.join("、");
        return `${hidden.length ? `${hidden.length} 个隐层（${sizes} 个神经元）` : "没有隐层"}，${parameters} 个参数`;
      },
      right: (correct, rows, isTest) => `${rows} 个${isTest ? "测试" : ""}点判对 ${correct} 个`,
      summary: (shape, score) => `两个输入构成的平面，按预测的类别着色，上面画有数据点。${shape}：${score}。`,
      noRival: "对比网络需要设置“rival”，数据须有两个输入和少数几个类别，训练也不能太长。",
      badRival: (reason) => `“rival”的各层不适合这个实验。${reason}`,
    },
    hiddenSpace: {
      title: "经过隐层之后",
      key: "在这里，输出层只能画直线。",
      needs: "画隐层空间需要 2 到 6 个类别，且最后一个隐层恰有 2 个神经元。",
      summary: (across, up) =>
        `同样的数据点，以隐层输出 ${across} 和 ${up} 为坐标画出，图上还有输出层在类别之间画的直线。`,
    },
    passes: {
      nudging: "数值微分",
      backward: "反向传播",
      count: (passes) => `${passes} 遍`,
      howNudged: (parameters, nudge) =>
        `先前向算一遍，得到代价。再把 ${parameters} 个参数逐个增加 ${nudge}，每次都重算一遍，看代价变了多少。`,
      stopped: (passes) => `为了不让页面变慢，这里实际只算了 ${passes} 遍。`,
      howBackward: "前向一遍，反向一遍，无论有多少个参数，所有导数就都有了。",
      more: (count) => `还有 ${count} 遍`,
      table: "两种方法求得的导数",
      agreements: { agrees: "✓", kink: "恰在折点", differs: "估计不准" },
      same: "数值微分得到的只是导数的估计值，所以末几位可能不同。",
      some: (listed, all) =>
        `这里列出 ${all} 个中的 ${listed} 个。数值微分得到的只是导数的估计值，所以末几位可能不同。`,
    },
  },
};
