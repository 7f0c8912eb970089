// Why a run is not learning.
import type { diagnosis as en } from "../en/diagnosis.js";

export const diagnosis: typeof en = {
  diagnosis: {
    causes: {
      "rate-too-high": ["学习率太高：步子冲过了头，代价在上升。", "调低学习率"],
      "rate-too-low": ["学习率太低：步子太小，走不远。", "调高学习率"],
      saturated: ["隐层神经元已饱和，斜率几乎为 0。", "从较小的权重开始"],
      "saturated-output": ["输出在错误的一侧饱和了，平方误差在那里几乎没有斜率。", "改用交叉熵"],
      "dead-relus": ["有一层的 ReLU 大多已死亡：它们在每个样本上的斜率都是 0。", "改用 leaky ReLU 和小步长"],
      "identical-units": ["有些隐层神经元完全相同，得到的导数也相同，永远分不开。", "从随机权重开始"],
      "step-function": ["梯度无法通过阶跃神经元。", "改用光滑的激活函数"],
      "fading-gradients": ["梯度在回传途中被各个 sigmoid 层不断缩小，前面的层几乎学不到东西。", "改用 tanh"],
      "unscaled-inputs": ["有些输入很大且未经缩放，淹没了后面的神经元。", "把输入标准化，并从较小的权重开始"],
      plateau: ["代价还很高却不再下降：遇到了平台区或局部极小值。", "换一个起点"],
      overfitting: ["过拟合了：训练代价在下降，测试代价却在上升。", "加入 L2 惩罚"],
    },
  },
};
