// Present, for a projector.
import type { present as en } from "../en/present.js";
import { rich } from "../kit.js";

export const present: typeof en = {
  enter: "演示",
  title: "演示",
  next: "下一步",
  previous: "上一步",
  leave: "退出演示",
  play: "播放（空格键）",
  pause: "暂停（空格键）",
  cost: (cost) => `代价为 ${cost}。`,
  right: (right, all, _rows, isTest) => `${all} 个${isTest ? "测试" : "训练"}样本中，有 ${right} 个分类正确。`,

  start: "输入、权重和目标值是已知的，其余的数都由它们算出。",
  sum: (name, hasBias) => rich`把每个输入乘以它的权重后求和${hasBias ? "，再计入偏置" : ""}，得到 ${name}。`,
  activate: (activation, name) => rich`加权和经过激活函数（${activation}），得到神经元的输出 ${name}。`,
  error: () => "误差衡量输出与目标值相差多少。",
  fromError: (name) => rich`从误差出发：它随 ${name} 变化得有多快？`,
  throughActivation: (activation) => `反向经过激活函数（${activation}）：乘以它的导数。`,
  alongWeight: "反向经过一条连线：乘以它的权重。",
  toWeight: (name) => rich`${name} 的最后一个因子，就是与它相乘的那个输入。`,
  toBias: (name) => rich`偏置不与任何输入相乘，所以 ${name} 的最后一个因子是常数。`,
  addPaths: (name) => rich`${name} 通过多条路径影响误差，所以要把各条路径的乘积相加。`,
  outputHub: (name) => rich`输出神经元的枢纽（误差项）${name} 直接由误差求得。`,
  hiddenHub: (name) => rich`把下一层的枢纽沿权重传回来，就得到枢纽 ${name}。`,
  derivative: (name, isDownhill) =>
    rich`${name} 的导数等于所在神经元的枢纽乘以它的输入${isDownhill ? "，再取负号" : ""}。`,
  biasDerivative: (name) => rich`${name} 的导数只取决于所在神经元的枢纽。`,
  gradient: (name, isBatch, hasPenalty) =>
    rich`更新 ${name} 要用到${isBatch ? "这一批所有样本的导数" : "误差的导数"}${hasPenalty ? "，再加上正则化项的导数" : ""}。其他参数也一样。`,
  memory: (name, parameter) => rich`优化器先为 ${parameter} 算出 ${name}。`,
  update: (name, isPlain) =>
    isPlain ? rich`${name} 朝导数的反方向移动，移动量是学习率乘以导数。` : rich`${name} 按优化器算出的步长移动。`,
};
