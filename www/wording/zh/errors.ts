// What can go wrong, and what to do about it.
import type { Limit } from "../../generated/core.js";
import { type ErrorWords, type Wants, wanted } from "../kit.js";
import { codeErrors } from "./code.js";
import { graphErrors } from "./graph.js";
import { format } from "./locale.js";
import { reader } from "./reader.js";

const wants: Wants = {
  finite: () => "有限的数",
  "at-least": ({ least }) => `不小于 ${format.short(least)} 的有限数`,
  between: ({ least, most }) => ` ${format.short(least)} 到 ${format.short(most)} 之间的数`,
  whole: ({ least, most }) => ` ${format.whole(least)} 到 ${format.whole(most)} 之间的整数`,
  "one-of": ({ names }) => ` ${names.join("、")} 之一`,
  forms: ({ forms }) => ` ${forms.join(" 或 ")}`,
  text: ({ longest }) => `不超过 ${format.whole(longest)} 个字符的文本`,
  list: () => "至少含一项的列表",
  object: () => "对象，即 { 键: 值 }",
};

const limits: Record<Limit, string> = {
  layers: "层",
  units: "个神经元（每层）",
  inputs: "个输入",
  parameters: "个参数",
  rows: "行",
  columns: "列",
  classes: "个类别",
  "table-bytes": "字节（20 MB）",
  "unpacked-bytes": "字节（150 MB，按解压后计）",
  cells: "个数值",
  updates: "次更新",
  "pass-work": "（样本数 × 参数个数）",
  "call-work": "（一次调用的更新次数 × 批量大小 × 参数个数）。请分几次调用",
  edits: "个数值（为一次训练中的修改所保存）。请重置",
  "prepared-data": "个数值（一次训练中的修改以其他方式预处理的数据）。请重置",
  "saved-bytes": "字节（保存的状态）",
  "link-bytes": "字节（链接中的状态）。请改为发送文件",
  "formula-length": "个字符",
  nesting: "层嵌套的括号、正负号或乘方",
  nodes: "个变量、数和运算",
  "pasted-bytes": "字节（程序的输出）",
  "starter-numbers": "个数值（起始脚本）",
  "undo-bytes": "字节（为撤销所保存）",
  "form-parameters": "个参数（表单中）",
  "drawn-points": "个点（手写板上）",
  "form-cells": "个输入和目标值（表单中）",
};

export const BROWSERS = "Chrome 或 Edge 111、Firefox 121、Safari 17 或更高版本";

export const errors: ErrorWords = {
  ...reader.errors,
  ...graphErrors,
  ...codeErrors,
  "unknown-key": ({ key, known }) => `没有“${key}”这个键。这里可用的键有：${known.join("、")}。`,
  "missing-key": ({ key }) => `缺少“${key}”。`,
  "bad-value": ({ key, got, takes }) => `“${key}”应为${wanted(wants, takes)}，而不是 ${got}。`,
  "wrong-length": ({ key, wanted, got }) =>
    `“${key}”的形状不对：长度应为 ${format.whole(wanted)}，而不是 ${format.whole(got)}。`,
  "too-large": ({ key, limit, most }) => `“${key}”太大：上限是 ${format.whole(most)} ${limits[limit]}。`,
  "too-deep": () => "这个值嵌套太深，或者包含了它自己。",
  "no-such-number": ({ key, got }) => `“${key}”：这个网络没有参数“${got}”。`,
  "hidden-softmax": ({ key }) => `“${key}”：softmax 只能用于输出层。`,
  "lone-softmax": ({ key }) => `“${key}”：softmax 至少需要两个神经元。只有一个输出时请用 sigmoid。`,
  "wrong-outputs": ({ key, wanted, got }) => `“${key}”是 ${got}，但目标值要求输出层有 ${wanted} 个神经元。`,
  "unsuited-loss": () => "交叉熵要求输出层为 sigmoid 或 softmax。请更换输出层，或把损失函数（loss）改为平方误差。",
  "unsuited-targets": () => "交叉熵要求目标值在 0 到 1 之间。请修改目标值，或把损失函数（loss）改为平方误差。",
  overflow: () => "这些输入或参数太大，计算会溢出。请用小一些的数。",
  "before-start": ({ first }) =>
    `这次训练是从第 ${format.whole(first)} 次更新打开的，之前的更新无法精确重现。按“重置”可从头开始。`,
  "fixed-data": () => "这份数据不能在这里修改。",
  "nothing-to-learn": () => "没有可学习的内容：至少要留下一个输入列，以及一个有目标值的训练样本。",
  "unsuited-features": () => "“features”只适用于生成的数据，即 { shape }。",
  "no-worksheet": () => "这个实验不能布置为作业。网络的参数不能超过 40 个，而且更新要能降低误差。",
  "not-assignment": () => "这不是作业文件、学生作答页或课件包，或者文件已损坏。",
  "newer-assignment": () => "这份作业是用较新的版本布置的，请用那个版本打开。",
  "no-course": () => "课件包没有找到课程平台。请从课程页面打开。",
  "too-many-sheets": ({ most }) => `一次最多生成 ${most} 份，请把学号名单分批。`,
  "damaged-columns": () => "“data”中的“columns”与“分享”生成的不一致。请重新复制代码片段。",
  "damaged-state": () => "这个链接或文件不完整、已损坏，或者不是保存的实验，因此没有打开。请重新获取。",
  "newer-state": ({ version }) =>
    `它由较新版本的 backprop-lab 保存（格式版本 ${version}），因此没有打开。请使用较新版本的页面。`,
  "not-started": () => "引擎尚未启动。请先等待 init() 或元素的 ready。",
  freed: () => "这个训练器已被释放。",
  blocked: () =>
    "本页面禁用了实验所需的 WebAssembly。页面的管理者可以在内容安全策略的 script-src 中加入 'wasm-unsafe-eval'，或者用 iframe 嵌入 embed.html，并把它放在允许 WebAssembly 的网站上。",
  "old-browser": () => `这个浏览器版本太旧，或者关闭了 WebAssembly。请使用 ${BROWSERS}。`,
  "no-end": () => "“step”是“end”，但这次训练没有设定终点。请写明更新次数，或者设置“epochs”。",
  "no-such-lab": ({ name }) => `本页没有名为“${name}”的实验。`,
  "bad-json": ({ detail }) => `无法读取 <backprop-lab> 中的 JSON：${detail}`,
  "not-a-number": ({ text }) => `无法把“${text}”确定地读成一个数。请写成 0.5、−2、1/3 或 1000 这样的形式。`,
};
