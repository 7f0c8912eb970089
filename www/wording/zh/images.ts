// The panels for data whose rows are images.
import type { images as en } from "../en/images.js";
import { rich } from "../kit.js";
import { format } from "./locale.js";
import { spaced } from "./spacing.js";

export const images: typeof en = {
  padTitle: "你来写，网络来认",
  untrained: "它还什么都没学过。",
  train: "开始训练",
  trained: (updates) => `使用第 ${updates} 次更新后的权重。`,
  drawHere: "在这里写",
  padLabel: "手写板。方向键移动笔，Home、End、Page Up 和 Page Down 斜向移动。空格键落笔或抬笔，Delete 键清除。",
  keys: "方向键移动笔，空格键落笔或抬笔。",
  clear: "清除",
  nextImage: "下一张图片",
  readDrawing: "识别我写的",
  fromData: (number, actual) => `数据中的第 ${number} 张，标签是 ${actual}`,
  fromDrawing: (width, height) => `你写的字，转换为 ${width}\u00a0×\u00a0${height} 个输入`,
  readAs: "识别为",
  outputs: "网络的输出",
  influenceTitle: "哪些像素起了作用",
  influenceNote: "把反向传播一直做到输入",
  influenceLabel: (name) => spaced`每个像素的墨迹对识别为 ${name} 有利还是不利`,
  influence: (name) => spaced`橙色像素处墨迹越多，就越像 ${name}；打叉的灰色像素则相反。轮廓线圈出的是现有的墨迹。`,
  strongest: (name, row, column, slope) =>
    rich`以 ${name} 为目标时，误差对第 ${row} 行第 ${column} 列的墨迹最敏感，∂E/∂墨迹 = ${slope}。`,
  askAnother: "点选另一个输出，看看怎样才会更像它。",
  weightsTitle: "把权重画成图",
  weightsNote: (isOutput) => `每个${isOutput ? "输出" : "隐层神经元"}一幅`,
  weightsLabel: (units) => `${format.whole(units)} 个神经元的权重，按像素的位置排列`,
  positive: "此处的墨迹使加权和增大",
  negative: "使它减小",
  misreadTitle: "认错的图片",
  misreadNote: "实际 → 预测",
  score: (right, all, share, isTest) => `${all} 张${isTest ? "测试" : "训练"}图片认对 ${right} 张（${share}）`,
  misread(wrong, listed) {
    if (wrong === 0) return "没有认错的。";
    return listed < wrong ? `这是 ${format.whole(wrong)} 张中的前 ${listed} 张。` : "点选一张，看网络怎样识别它。";
  },
  misreading: (number, actual, predicted) => `第 ${number} 张：${actual} → ${predicted}`,
};
