// The panels about one update.
import type { Divergence } from "../../generated/core.js";
import type { update as en } from "../en/update.js";
import { bySign, rich } from "../kit.js";

const counted = (count: number, noun: string): string => `${"零一两三四五六七八九十"[count] ?? `${count} `}个${noun}`;

const overflows: Record<Divergence, string> = { gradient: "导数", parameters: "参数", cost: "代价" };

export const update: typeof en = {
  diverged: (why) =>
    `训练发散，已停止：再更新一次，${overflows[why]}就会溢出。更新的步子越来越大，请调低学习率（或正则化系数），再按“重置”。`,
  announce: (step, cost) => `第 ${step} 次更新。代价为 ${cost}。`,

  forRow: (row) => `对${row}`,
  phasesLabel: "一次更新的各个阶段",
  phases: ["前向", "误差", "枢纽", "导数", "更新"],
  nextPhase: "下一阶段",
  phaseSentences: {
    start: "按“单步”，观看一次完整的更新；也可以点选各个阶段，按自己的节奏看。",
    forward: "每个神经元把输入加权求和，再把输出传给下一层。",
    error: (error, isCost) =>
      `把输出与目标值比较：误差为 ${error}。${isCost ? "只有一个样本，所以它就是代价。" : "它是代价的一部分。"}`,
    hubs: (isDownhill) =>
      `从后往前，每个枢纽（即误差项 δ）表示误差随一个神经元的加权和${isDownhill ? "增大而下降" : "变化"}的快慢。`,
    derivatives: (isDownhill) =>
      `每个参数的导数，等于所在神经元的枢纽乘以它自己的输入${isDownhill ? "，再取负号" : ""}。`,
    update: (before, after, sign, isBatch) =>
      `参数沿导数的反方向走一步。${isBatch ? "本批的" : ""}代价${bySign(sign, `从 ${before} 降到`, "仍为", `从 ${before} 升到`)} ${after}。`,
  },
  diagram: {
    title: "网络",
    note: "点击一个权重，查看它的求导链",
    forward: "前向传播",
    backward: "反向传播",
    new: "更新后的值",
    key: "虚线：负权重 · 双击可修改",
    mapKey: "网格的每一行是一个输入，每一列是一个神经元。方块为正，菱形为负，颜色越浓绝对值越大。",
    dead: "死亡的神经元",
    shared: "共用",
    continued: "接上图",
    chooseUnit: "点击神经元可查看它的权重",
    summary: (sizes) => `各层大小为 ${sizes} 的网络。可以在求导链中按编号选择任意权重。`,
  },
  hubsNote: (isDownhill) => (isDownhill ? "本记法中与通常的误差项 δ 符号相反" : "即误差项 δ"),
  hubs: (count) => counted(count, "枢纽"),
  hubsOnPath: "贡献最大的路径上的枢纽",
  derivatives: (count) => counted(count, "导数"),
  derivativesOfUnit: "这个神经元最大的几个导数",
  derivativesNote: (isDownhill) => `每个都是一个枢纽乘以一个输入${isDownhill ? "，再取负号" : ""}`,
  columns: {
    parameter: "参数",
    product: "枢纽 × 输入",
    derivative: "导数",
    thisRow: "本样本",
    batch: "整批",
    withPenalty: "含正则化项",
    batchWithPenalty: "整批加正则化项",
    before: "更新前",
    after: "更新后",
  },
  chain: {
    label: "求导链",
    title: (name) => rich`${name} 的求导链`,
    note: "按链式法则，沿橙色路径从误差往回走",
    sumNote: (paths) => `按链式法则对 ${paths} 条路径求和，每条一项`,
    path: (number) => `路径 ${number}`,
    otherPaths: (count) => `其余 ${count} 条贡献较小的路径`,
    hub: (hub, uses) => rich`枢纽 ${hub}${uses === 1 ? "" : `，只算一次，用 ${uses} 次`}`,
    sharedBias: "这一层的每个神经元都加上这个偏置，所以它的导数要对它们的枢纽求和。",
    meaning: (name, sign) =>
      bySign(
        sign,
        rich`导数为负，所以把 ${name} 调大一点会降低代价。`,
        rich`导数为 0，所以它没有给 ${name} 指出移动的方向。`,
        rich`导数为正，所以把 ${name} 调小一点会降低代价。`,
      ),
    downhill: "。这种记法中枢纽的正负号与求导链里的相反。",
    frozen: "这里不训练偏置，所以它保持不变。",
    forward: "前向公式",
    forwardNote: "从输入到误差",
    backward: "反向公式",
    backwardNote: "每个枢纽都由它后面的枢纽算出",
    update: "更新公式",
    updateNote: "每个矩阵沿梯度的反方向走一步",
    matrixNote: "每个样本是一列",
    matrixBackNote: "∘ 是逐元素相乘，φ′ 是激活函数的导数",
    hint: (row) => `点击一个权重，再点击${row}，可查看一次更新背后的求导链。`,
    open: "显示一条求导链",
  },
  picker: { layer: "层", unit: "神经元", input: "输入", from: "权重来自", bias: "（偏置）" },
  average: {
    mean: (update, rows) => `第 ${update} 次更新用的是这个导数在本批 ${rows}上的平均值：`,
    sum: (update, rows) => `第 ${update} 次更新用的是这个导数在本批 ${rows}上的总和：`,
    penalty: "还要加上正则化项的导数：",
    notMade: "下一次更新尚未进行。",
    outside: (row) => `这次更新没有用${row}训练。`,
    bars: "每个条形代表一个样本的导数。点击可查看它的求导链。",
  },
  figures: {
    title: "第一次更新",
    note: "前为原文的数值，后为我们的结果",
    waiting: "按“单步”后，可对照原文的数值与我们的结果",
    after: (name) => rich`新的 ${name}`,
    turned: "当前记法中正负号相反的量，原文的数值也已相应变号。",
    agrees: "一致",
    differs: "不一致",
  },
  slope: {
    title: (name) => rich`代价随 ${name} 的变化`,
    move: "移动参数",
    key: "虚线：切线，其斜率就是导数 · 绿点：这次更新走到的位置",
    changes: (move, predicted, actual) => `把它移动 ${move}，切线预测代价改变 ${predicted}，实际改变 ${actual}。`,
    check: "用数值微分检验每个导数",
    backprop: "反向传播",
    measured: "中心差分",
    agreements: { agrees: "✓", kink: "折点", differs: "不一致" },
    passes: (used, all) =>
      `反向传播算法只算了两遍，一遍前向，一遍反向。中心差分用了 ${used} 次前向传播${used === all ? "" : `（仅抽样；检验全部参数需要 ${all} 次）`}。`,
  },
};
