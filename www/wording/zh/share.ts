// Share, and the drawer for a table.

import type { share as en } from "../en/share.js";
import { tablesZh } from "../tables/zh.js";

export const share: typeof en = {
  share: {
    link: "指向此刻的链接",
    iframe: "放进 iframe",
    element: "放进你的网页",
    copy: "复制",
    copyByHand: "本页面无权使用剪贴板。文本已选中，请按 Ctrl+C 或 ⌘C。",
    holdsData: "链接、代码片段、网页、状态文件和脚本都含有你的数据：只含用到的列，不含其他列。",
    local: "这个链接只能在本机打开。要分享这个实验，请发送单个 HTML 文件。",
    long: (length) => `这个链接有 ${length} 个字符，对有些邮件和聊天软件来说太长了。发送文件更稳妥。`,
    forNotes: "代码片段所需",
    thisLab: "这个实验",
    thisUpdate: "这次更新",
    images: "图片",
    page: "单个 HTML 文件",
    state: "状态文件",
    open: "打开状态文件",
    picture: "图表",
    pictures: {
      diagram: "网络图",
      cost: "代价",
      outputs: "输出",
      scatter: "散点图",
      activations: "激活函数",
      saturation: "神经元",
      chain: "整批",
      surface: "决策面",
      maps: "网络图",
    },
    pauseFirst: "暂停后即可分享此刻。",
    latexPreamble: "% XeLaTeX\n\\documentclass{ctexart}",
  },
  exports: { code: "导出为代码", tables: "导出为 CSV", weights: "权重", costs: "代价记录", predictions: "预测结果" },
  table: {
    invite:
      "把文件拖到这里、选择文件，或在下方粘贴单元格。可读取 CSV、文本、ARFF 和 xlsx，最大 20 MB。数据不会离开你的浏览器。",
    choose: "选择文件",
    chooseTest: "添加测试文件",
    paste: "粘贴表格",
    pasted: "粘贴的文本",
    encoding: "编码",
    remove: (file) => `移除 ${file}`,
    sheet: (name, sheets) => `共 ${sheets} 张工作表，读取的是“${name}”`,
    header: "首行是列名",
    decimal: "小数点符号",
    decimals: { "": "依文件而定", point: "点", comma: "逗号" },
    target: "目标列",
    task: "任务",
    tasks: { classification: "分类", regression: "回归" },
    recipe: "网络",
    suited: "自动选择",
    recipeOf: (lesson) => `${lesson} 的方案`,
    preview: "读取结果预览",
    reader: tablesZh,
    leftOut: (reason) => `不使用：${reason}`,
    missing: (count) => `缺失 ${count} 个`,
    counts: (rows, test, dropped, skipped) =>
      [
        `共 ${rows} 行`,
        test && `其中 ${test} 行来自测试文件`,
        dropped && `${dropped} 行因没有目标值被舍弃`,
        skipped && `跳过了 ${skipped} 行标题或注释`,
      ]
        .filter(Boolean)
        .join("；"),
    filling: "缺失的输入用训练样本的平均值填补。",
    moreColumns: (count) => `另有 ${count} 列未显示。`,
    use: "使用这个表格",
  },
};
