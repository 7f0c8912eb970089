// The reader's errors, questions and reasons, in Chinese.
import type { Holds, TableAnswer, TableChoice, TableFile, TableQuestion } from "../../generated/core.js";
import { type ByKind, byKind, type Doubts, optionText, type TableWords } from "../reader-kit.js";
import { format } from "./locale.js";

const FILES: Record<TableFile, string> = { table: "表格", test: "测试文件" };

const at = (file: TableFile, line: number): string => `${FILES[file]}第 ${line} 行`;

const doubts: Doubts = {
  "decimal-mark": (_, { got, column }) => `“${column}”列的“${got}”中，符号是小数点，还是千位分隔符？`,
  percent: (_, { got, column }) => `“${column}”列的数有的带 %，有的不带。其中的“${got}”是多少？`,
  "word-among-numbers": (_, { got, column }) => `“${got}”与“${column}”列中数的写法不同。它是什么？`,
  "letter-case": ({ other }, { got, column }) => `“${column}”列的“${got}”和“${other}”只有大小写不同。它们是同一类吗？`,
  "missing-or-category": (_, { got, column }) => `“${column}”列的“${got}”是缺失值，还是一个类别？`,
  "summary-row": (_, { got, column }) =>
    `这一行${got && `（“${column}”列为“${got}”）`}可能是其他各行的合计、平均值等。它是数据吗？`,
  "header-row": (_, { got, column }) => `这一行与其他各行不同（${column} 为“${got}”）。它是数据，还是列名？`,
  "sparse-target": (_, { column }) => `“${column}”列排在最后，但大多是空的。要预测哪一列？`,
};

const answers: ByKind<TableAnswer> = {
  number: ({ number }) => `它是 ${format.short(number)}`,
  missing: () => "它是缺失值",
  category: () => "它是一个类别",
  "same-category": () => "它们是同一类",
  "different-categories": () => "它们是不同的类别",
  data: () => "它是数据",
  names: () => "它是列名",
  "leave-out-rows": ({ count }) => (count === 1 ? "不使用这一行" : `不使用这 ${format.whole(count)} 行`),
  "leave-out-column": () => "不使用这一列",
  target: ({ column }) => `预测“${column}”`,
};

const holds: ByKind<Holds> = {
  numbers: ({ range, decimal, unit }) =>
    (range ? `${format.short(range.least)} 到 ${format.short(range.greatest)}` : "数值") +
    (unit ? ` ${unit}` : "") +
    (decimal === "comma" ? "，逗号作小数点" : ""),
  categories: ({ count }) => `${format.whole(count)} 个类别`,
  dates: () => "日期",
  times: () => "时间",
  nothing: () => "空列",
};

const columnReasons: TableWords["columnReasons"] = {
  chosen: "手动排除",
  "row-number": "行号",
  id: "编号",
  date: "日期",
  time: "时间",
  "free-text": "自由文本",
  "too-many-categories": "类别太多，无法学习",
  constant: "每一行都相同",
  notes: "表格旁的备注",
  empty: "空列",
};

const question = (asked: TableQuestion): string =>
  `${at(asked.file, asked.line)}：${byKind(doubts, asked.doubt, asked)}`;
const answer = (given: TableAnswer): string => byKind(answers, given);
const ways = (choices: TableChoice[]): string =>
  choices.map((choice) => `${answer(choice.answer)}：请设置 ${optionText(choice)}。`).join("");

export const reader: TableWords = {
  errors: {
    "table-question": (asked) => `${question(asked)}${ways(asked.choices)}`,
    "no-table": ({ file }) => `${FILES[file]}中找不到表格：没有用逗号、分号、制表符或空格分隔的、至少含两个值的行。`,
    "open-quote": ({ file, line }) => `${at(file, line)}：有一个引号没有在本行内闭合。`,
    ragged: ({ file, line, wanted, got, choices }) =>
      `${at(file, line)}有 ${got} 个值，而其他行有 ${wanted} 个。缺失值请写 ?，含分隔符的值请加引号。${ways(choices)}`,
    "bad-cell": ({ file, line, column, got }) =>
      `${at(file, line)}：“${got}”不在“${column}”列声明的取值之中。请改正它，缺失则写 ?，或者不用这一列。`,
    uncalculated: ({ file, line, column, choices }) =>
      `${at(file, line)}：“${column}”列的公式保存时没有计算结果。请用电子表格软件打开工作簿，重新计算后再保存。${ways(choices)}`,
    "sparse-arff": () => "这是稀疏格式的 ARFF 文件（各行写在 { } 中）。请另存为写出全部值的格式。",
    "unlike-files": () => "测试文件的列必须与表格相同，顺序也要一致。",
    "no-such-column": ({ key, got, known }) => `“${key}”：没有“${got}”这一列。现有的列：${known.join("、")}。`,
    "no-such-sheet": ({ file, got, known }) =>
      `${FILES[file]}中没有“${got}”这张工作表（sheet）。现有的工作表：${known.join("、")}。`,
    "no-such-row": ({ file, line }) => `${at(file, line)}没有内容，“namesRow”无法从中取得列名。`,
    "no-inputs": ({ target, leftOut }) => {
      const columns = leftOut.slice(0, 20).map(({ column, reason }) => `“${column}”（${columnReasons[reason]}）`);
      return `没有可用来学习“${target}”的输入，其余各列都未使用：${columns.join("、")}。请添加一列，或用“include”保留其中一列。`;
    },
    "no-targets": ({ column }) => `没有可学习的内容：没有一个训练样本在“${column}”列有值。`,
    "text-target": ({ column }) => `“${column}”列是文字，不能作为回归的目标。请改选分类，或换一个目标列。`,
    "unfit-classes": ({ column, most }) =>
      `“${column}”列不能作为类别：它需要有 2 到 ${most} 个会重复出现的不同取值。请换一个目标列，或改选回归。`,
    "wrong-encoding": ({ file, encoding }) =>
      `${file} 不是 ${encoding.toUpperCase()} 文本。请选择它的编码：中文版 Excel 保存的是 GB18030，西文版保存的是 Windows-1252。`,
    "bad-workbook": ({ file }) => `无法把 ${file} 作为 xlsx 工作簿读取。请另存为不带密码的 xlsx 或 CSV。`,
  },
  question,
  answer,
  rowReasons: {
    title: "标题",
    header: "表头的一部分",
    "repeated-header": "重复的表头",
    comment: "注释",
    note: "备注",
    summary: "合计、平均值等汇总行",
    ragged: "值的个数不对",
    "no-target": "没有目标值",
    chosen: "手动排除",
  },
  columnReasons,
  holds: (held) => byKind(holds, held),
  separators: {
    tab: "制表符",
    semicolon: "分号",
    comma: "逗号",
    bar: "竖线",
    "wide-comma": "全角逗号",
    space: "空格",
  },
};
