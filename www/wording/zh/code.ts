// Checking a student's own code.
import type { Unreadable } from "../../generated/core.js";
import type { code as en, codeErrors as errorsEn } from "../en/code.js";
import { format } from "./locale.js";

const unreadable: Record<Unreadable, string> = {
  abridged: "中有一部分数被 ... 省略了。请先调用 np.set_printoptions(threshold=100_000)，再完整打印",
  "cut-off": "不完整，或者括号里有数以外的内容",
  ragged: "各行的长度不一致",
  twice: "出现了两次，而且数不相同。请只粘贴一次运行的输出",
  "layer-zero": "不是有效的名称：层从 1 开始编号",
  parameters: "是权重本身。请运行脚本，再粘贴它打印的梯度",
  "no-such-array": "不是这个网络中的数组",
};

export const codeErrors: typeof errorsEn = {
  "no-gradients": () => "没有找到梯度。请在每个数组前打印它的名称：dW1、db1、dW2 等。",
  "unreadable-array": ({ label, problem }) => `${label} ${unreadable[problem]}。`,
};

const shape = (sizes: number[]): string =>
  sizes.length === 1 ? ` ${format.whole(sizes[0] ?? 0)} 个数` : ` (${sizes.join(", ")})`;

export const code: typeof en = {
  code: {
    starterTitle: "1 写出反向传播",
    starterNote: "下载下面的脚本，补全后运行。只要用的是这些数，任何编程语言都可以。",
    starter: "起始脚本",
    shape: "结构",
    hidden: "隐层",
    output: "输出层",
    layout: "排布",
    layouts: { ng: "每列一个样本（吴恩达）", cs231n: "每行一个样本（CS231n）" },
    pasteTitle: "2 粘贴程序的输出",
    pasteNote: "检查就在本页完成，内容不会上传。",
    forUpdate: (update) => `将与第 ${update} 次更新对照。`,
    printed: "程序的输出",
    marks: { right: "正确", wrong: "错误", missing: "缺少", "too-few-digits": "位数不足" },
    correct: "所有梯度都正确。",
    right: (labels) => `${labels.join("、")} 正确。`,
    missing: (labels) => `缺少 ${labels.join("、")}。`,
    tooFewDigits: (labels) => `${labels.join("、")} 太小，按这个精度只能显示为 0，请多打印几位。`,
    differences: {
      shape: (label, { got, wanted }) => `${label} 的形状不对，应为${shape(wanted)}，实际是${shape(got)}`,
      "not-finite": (label) => `${label} 中有的值不是有限的数`,
      zeros: (label) => `${label} 不应全为 0`,
      factor(label, { factor }) {
        if (factor === -1) return `${label} 的正负号反了`;
        const isPart = factor > 0 && factor < 1 && factor === 1 / Math.round(1 / factor);
        return `${label} 是正确值的 ${isPart ? `1/${Math.round(1 / factor)}` : `${format.short(factor, 4)} 倍`}`;
      },
      penalty: (label, { factor }) =>
        `${label} 只有 L2 正则化项不对：${factor === 0 ? "缺少这一项" : `它是正确值的 ${format.short(factor, 4)} 倍`}`,
      entries(label, { wrong, all, place, got, wanted }) {
        const numbers = `应为 ${format.short(wanted, 6)}，实际是 ${format.short(got, 6)}`;
        if (all === 1) return `${label} 不对（${numbers}）`;
        return `${label} 的 ${format.whole(all)} 个元素中有 ${format.whole(wrong)} 个不对（[${place.join(", ")}] 处${numbers}）`;
      },
    },
    bugs: {
      sign: "某处的正负号写反了，例如把 A − Y 写成了 Y − A",
      "updated-weight": "回传误差时用了已经更新过的权重",
      "missing-slope": "漏乘了激活函数的导数",
      "slope-of-output": "在 A 处而不是 Z 处求导，相当于套了两次激活函数",
      "missing-half": "对平方误差求导时漏掉了 ½",
      "summed-rows": "把对样本的求和与取平均弄反了",
      "averaged-twice": "除了两次 m",
      "bias-sum": "由 dZ 求 db 时，求和的轴不对",
      transposed: "矩阵的方向反了：该转置的 W 没有转置，或者 dW 被转置了",
      "missing-weight": "回传误差时漏乘了 W",
      "gradient-for-weight": "回传误差时把 W 写成了 dW",
      "slope-times-z": "把 φ′(Z) 当成了乘积，多乘了一个 Z",
      "activation-for-slope": "该用激活函数的导数，却用了激活函数本身",
      penalty: "dW 中漏掉了 L2 正则化项",
    },
    forms: {
      reluMask: "漏乘了 ReLU 的导数，或者用了处处成立的 A ≥ 0 作掩码",
      penalisedBiases: "给偏置也加上了 L2 正则化项",
      biasDivisor: "db 没有恰好除以一次 m",
    },
    because: (difference, causes) => `${difference}。原因是${causes.join("；也可能是")}。`,
    alone: (difference) => `${difference}。`,
    unknown: "任何一个已知的错误都不会单独得出这些数。",
    nothingRight: "请检查前向传播，并确认你的脚本与页面上现在的选项一致。",
    coarse: "位数较少，细小的错误可能看不出来，请多打印几位再确认。",
    key: "φ′ 是激活函数在 Z 处的导数，∘ 表示逐元素相乘，λ₂ 就是脚本中的 L2。",
    notSearched: "这次更新的规模太大，无法查找原因。请换用小一些的网络或批量。",
    rightLines: (_, layout) => `按“${layout}”的排布，正确的写法是：`,
    otherLayout: (layout) =>
      `这些梯度按“${layout}”来读是正确的，但这不是起始脚本的排布。如果你的 W 与起始脚本相同，那么每个 dW 都被转置了，用它们训练会出错。`,
    cleared: "数组已经更换，所以清空了你粘贴的内容。",
    script: {
      title: "手写反向传播，交给 backprop-lab 检查。",
      task: "补全两个函数，运行本文件，再把输出粘贴到页面中。",
      layouts: {
        ng: "每列是一个样本。W 的形状是 (神经元数, 输入数)，b 是 (神经元数, 1)。",
        cs231n: "每行是一个样本。W 的形状是 (输入数, 神经元数)，b 是 (1, 神经元数)。",
      },
      choices: (choices) => `页面上的选项必须与此一致：${choices}。`,
      rows: "样本数",
      rate: "学习率，接着更新参数时才用到",
      forward: "返回各层的 Z 和 A，供 backward() 使用。",
      layer: (layer, activation) => `第 ${layer} 层：${activation}`,
      backward: "返回代价对各参数的梯度。",
      cost: {
        mean: "代价是 m 个样本的损失的平均值。记最后一层的输出为 A，",
        sum: "代价是 m 个样本的损失之和。记最后一层的输出为 A，",
      },
      losses: {
        squared: "一个样本的损失是 1/2 * sum((A - Y)**2)。",
        "sum-squared": "一个样本的损失是 sum((A - Y)**2)。",
        "mean-squared": "一个样本的损失是 (A - Y)**2 对各输出的平均值。",
        "cross-entropy": "一个样本的损失是 -sum(Y * log(A) + (1 - Y) * log(1 - A))。",
        softmax: "一个样本的损失是 -sum(Y * log(A))。",
      },
      penalties: {
        l1: "对每个 W，代价还要加一次 L1 * sum(abs(W))，这一项不除以 m。",
        l2: "对每个 W，代价还要加一次 L2 / 2 * sum(W**2)，这一项不除以 m。",
      },
      keys: (keys) => `请用字典返回，键为 ${keys}。`,
      write: (name) => `请补全 ${name}()。`,
    },
  },
};
