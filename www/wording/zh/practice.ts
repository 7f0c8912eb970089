// Practice and worksheets.
import type { practice as en } from "../en/practice.js";

export const practice: typeof en = {
  practice: {
    start: "练习",
    stop: "结束练习",
    clear: "清除这些答案",
    title: (update) => `算出第 ${update} 次更新`,
    note: "输入每个数后按回车，输入 ? 可得到提示。要照抄作业题，可双击图上的数修改，并在“设置”中调整网络形状。",
    right: "正确。",
    carried: "按你前面的数算得没错，但前面那个数是错的。请先改正那一行。",
    unknown: "不对，而且常见的错误都不会得出这个数。",
    unreadable: "无法把它读成一个数。",
    wrong: (causes) => `不对。如果${causes.join("，或者")}，就会得到这个数。`,
    mistakes: {
      sign: "用反了符号（例如把 y − Y 写成 Y − y）",
      "updated-weight": "用已经更新过的权重回传误差",
      "missing-slope": "漏乘了激活函数的斜率",
      "slope-of-output": "又套了一次激活函数，在 a 处而不是 z 处取斜率",
      "missing-input": "算到枢纽就停下，没有乘以输入",
      "one-path": "本该对多条路径求和，却只算了一条",
      "missing-half": "漏掉了误差中的 ½",
      "new-value": "写的是新的值或它的改变量，而不是导数",
    },
    culprit: "出错的因子已标出。",
    hints: ["显示公式", "代入数值", "显示答案"],
    done: (right, lines) => `${lines} 行中对了 ${right} 行`,
    finished: "全部正确。按“单步”进入下一次更新。",
  },
  worksheet: {
    shape: "形状",
    count: "份数",
    print: "打印",
    title: (number) => `习题 ${number}`,
    key: (number) => `习题 ${number} 的解答`,
    task: "手算一次更新，保留四位小数。求出前向各值、误差、各枢纽、每个导数和每个参数的新值。",
    given: "已知",
    network: "网络",
    link: "在这个实验中核对你的计算",
    note: "每份习题都有不同的数和自己的链接。解答排在全部习题之后。",
  },
};
