// Share, and its files.

import type { share as en } from "../en/share.js";

export const share: typeof en = {
  share: {
    link: "指向此刻的链接",
    iframe: "放进 iframe",
    element: "放进你的网页",
    copy: "复制",
    download: "下载",
    onlyStart: "这里只显示开头，“复制”会复制全部内容。",
    large: "这个实验很大，用文件分享比用链接合适。",
    write: "仍然生成链接和代码片段",
    copyByHand: "本页面无权使用剪贴板。文本已选中，请按 Ctrl+C 或 ⌘C。",
    holdsData: "链接、代码片段、网页、状态文件和脚本都含有你的数据：只含用到的列，不含其他列。",
    local: "这个链接只能在本机打开。要分享这个实验，请发送单个 HTML 文件。",
    noLink: (length, file) =>
      `这个实验太大，不能用链接分享：链接会有 ${length} 个字符，浏览器可能打不开。请下载下面的“${file}”，再发送这个文件。`,
    long: (length) => `这个链接有 ${length} 个字符，对有些邮件和聊天软件来说太长了。发送文件更稳妥。`,
    forNotes: "代码片段所需的文件",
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
    latexLetters: /\p{Script=Han}/u,
  },
  exports: { code: "导出为代码", tables: "导出为 CSV", weights: "权重", costs: "代价记录", predictions: "预测结果" },
};
