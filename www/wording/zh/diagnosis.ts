// Why a run is not learning.
import type { diagnosis as en } from "../en/diagnosis.js";
import { spaced } from "./spacing.js";

export const diagnosis: typeof en = {
  diagnosis: {
    causes: {
      "target-out-of-range": "目标值超出了输出层激活函数的值域，无论权重取何值都达不到。",
      "step-function": "梯度无法通过阶跃神经元。",
      "linear-layers": "隐层都是线性的，整个网络的能力不会超过单层网络。",
      "identical-units": "有些隐层神经元完全相同，得到的导数也相同，永远分不开。",
      "dead-relus": "有一层至少一半的 ReLU 已死亡：它们的导数在所有训练样本上都为 0。",
      "unscaled-inputs": "输入未经缩放，有些数值过大或过小，网络难以学好。",
      saturated: "隐层神经元已饱和，激活函数的导数几乎为 0。",
      "vanishing-gradients": "梯度消失：梯度在反向传播中逐层变小，前面的层几乎学不到东西。",
      "saturated-output": "输出在错误的一侧饱和了，平方误差在那里的梯度几乎为 0。",
      "penalty-too-strong": "正则化太强：权重被压得太小，无法拟合数据。",
      "rate-too-high": "学习率太大：步长过大，越过了最低点。",
      "rate-too-low": "学习率太小：步长过小，进展缓慢。",
      plateau: "代价还很高却几乎不再下降：遇到了平台区或局部极小值。",
      "too-few-units": "代价几乎不再下降，而神经元更多的网络能学得更好。",
      overfitting: "网络过拟合了：训练代价下降，测试代价却上升了。",
    },
    partial: "改正这一点会有帮助，但仍会留下不小的误差。",
    remedy: (changes) => `重新训练：${changes.join("，")}`,
    changes: {
      rate: (rate) => `学习率改为 ${rate}`,
      standardInputs: "输入标准化",
      smallWeights: "初始权重取较小的随机值",
      seed: (seed) => `随机种子改为 ${seed}`,
      hiddenActivation: (from, to) => spaced`隐层激活函数由 ${from} 改为 ${to}`,
      outputActivation: (to) => spaced`输出层激活函数改为 ${to}`,
      loss: (loss) => `损失函数改为${loss}`,
      penalty: (name, strength) => `${name} 正则化系数改为 ${strength}`,
      hiddenUnits: (units) => `隐层神经元数改为 ${units.join("、")}`,
      hiddenLayer: (units, activation) => spaced`增加一个含 ${units} 个 ${activation} 神经元的隐层`,
    },
  },
};
