// The homework form.
import type { form as en } from "../en/form.js";
import { rich } from "../kit.js";
import { format } from "./locale.js";
import { spaced } from "./spacing.js";

const size = (rows: number, columns: number): string => `${format.whole(rows)} 行 ${format.whole(columns)} 列`;

export const form: typeof en = {
  open: "你的习题",
  close: "关闭表单",
  intro: "请录入题目。按 Tab 键到下一格；把矩阵粘贴到任意一格，即可填满整个矩阵。",
  parts: { network: "网络", training: "训练", data: "数据" },
  shape: "结构",
  rate: "学习率",
  biasKinds: { own: "各有偏置", shared: "共用偏置", none: "没有偏置" },
  losses: {
    squared: "½ Σ (输出 − 目标)²",
    "sum-squared": "Σ (输出 − 目标)²，无 ½",
    "mean-squared": "(输出 − 目标)² 的平均",
    "cross-entropy": "交叉熵",
  },
  notations: { threshold: "阈值 γ 和 θ（周志华）" },
  plainThresholds: "标量，用阈值 θ",
  rowCount: "样本数",
  batch: "每次更新用",
  batchOf: (rows) => (rows === "all" ? "全部样本" : `${rows} 个样本`),
  keptData: (rows) => `沿用实验自带的 ${rows} 个样本。`,
  ownRows: "改为自己输入样本",
  rows: "输入和目标值",
  inputs: "输入",
  targets: "目标值",
  weightsOf: (layer) => spaced`${layer} 的权重`,
  biasesOf: (layer) => spaced`${layer} 的偏置`,
  biases: "偏置",
  thresholds: "阈值（要减去）",
  inRow: (name, row) => rich`第 ${row} 个样本的 ${name}`,
  moreRows: (rows) => `显示更多样本（还有 ${rows} 个）`,
  tooLarge: (parameters) => `这个网络有 ${parameters} 个参数，无法逐个输入。缺少的权重将随机生成。`,
  solve: "查看解题过程",
  practise: "检查我的答案",
  clear: "清空数字",
  untyped: "这是实验自带的数，不是你输入的。",
  untypedCount: (cells) => `虚线框里的 ${format.whole(cells)} 个数是实验自带的，不是你输入的。`,
  atStart: "这些是训练开始时的权重。改动后训练将重新开始。",
  atUpdate: (update) => `这些是第 ${update} 次更新之前的权重。改动后将从它们重新开始训练。`,
  blanks: (cells) => `还有 ${format.whole(cells)} 个数没有填。`,
  blankField: (name) => `${name}还没有填。`,
  zeros: "空着的都填 0",
  at: (name, problem) => rich`${name}：${problem}`,
  badShape:
    "结构请写成 3-2-2 这样：先写输入的个数，再依次写各层的神经元数，最后是输出层。最多 16 层，每层 1 到 1,024 个。",
  shapeOfData: (inputs, outputs) =>
    `实验自带的样本需要 ${format.whole(inputs)} 个输入和 ${format.whole(outputs)} 个输出。要用别的结构，请点“改为自己输入样本”。`,
  badRows: (most) => `样本数必须是 1 到 ${most} 的整数。`,
  pasted: {
    "as-it-is": "已粘贴。",
    transposed: "已转置后粘贴，因为只有这样才放得下。",
    square: "粘贴的每一行对应一个神经元。如果题目里是每一列对应一个神经元：",
    "with-biases": "粘贴的最后一列已作为偏置。",
    "row-by-row": "粘贴的一串数已逐行填入。",
    "by-name": "每个数已按符号填入对应的格子。请核对题目中下标的顺序是否与表单一致。",
  },
  unknownSymbol: (name) => `“${name}”无法对应到某一个格子。请检查上面的结构和记法。`,
  repeatedSymbol: (name) => `“${name}”出现了两次。请每次只粘贴一个样本。`,
  badValue: (name, text) => `${name} 的值是“${text}”，无法读成一个数。`,
  transpose: "转置",
  notPasted: (reason) => `没有粘贴。${reason}`,
  noNumbers: "这段文字里没有数字。",
  notANumber: (text, row, column) => `第 ${row} 行第 ${column} 列${text ? `是“${text}”，无法读成一个数` : "是空的"}。`,
  ragged: (row, length, first) =>
    `第 ${format.whole(row)} 行有 ${format.whole(length)} 个数，而第 1 行有 ${format.whole(first)} 个。`,
  twoReadings: "其中的逗号既可能是小数点，也可能是分隔符。请改用小数点，或在逗号后加空格。",
  wrongSize: (got, wanted) => `粘贴的是 ${size(...got)}，而这里需要 ${size(...wanted)}。请检查上面的结构。`,
  wrongWidth: (got, inputs, targets) =>
    `粘贴的是 ${size(...got)}，而这里每个样本有 ${format.whole(inputs)} 个输入和 ${format.whole(targets)} 个目标值。请检查上面的结构。`,
  tooManyRows: (most) => `这种宽度的样本，表单最多容纳 ${most} 个。`,
  unfinished: "你的习题还没有载入实验。",
  finish: "继续填写",
  discard: "放弃这些改动",
  refusedSetting: (text, name) => spaced`暂不能训练：设置中的 ${name} 不接受“${text}”。`,
  mend: "去修改",
};
