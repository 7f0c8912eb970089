// A typed formula and its graph.
import type { Failure } from "../../generated/core.js";
import type { graph as en, graphErrors as errorsEn } from "../en/graph.js";
import { rich, type SyntaxWords, syntaxText } from "../kit.js";
import { spaced } from "./spacing.js";

const syntax: SyntaxWords = {
  empty: () => "还没有公式。请输入一个，例如 f = (x + y) * z。",
  "unknown-sign": (_, found) => `公式中不能使用“${found}”。可用的符号是 + - * / ^ 和圆括号。`,
  "bad-number": (_, found) => `“${found}”不是有效的数，或者太大、太小而无法表示。`,
  "missing-value": (_, found) => `${found ? `“${found}”之前` : "末尾"}缺少数、变量名或括号。`,
  "missing-operator": (_, found) => `“${found}”之前缺少运算符。乘法请写 *。`,
  unclosed: () => "这个左括号没有对应的右括号。",
  unopened: () => "这个右括号没有对应的左括号。",
  comma: () => "逗号只用来分隔 max 或 min 的两个自变量。小数点请写成 0.5 这样，每条语句请单独写一行。",
  equals: () => "等号左边只能是一个变量名。每条语句请单独写一行。",
  "unknown-function": ({ known }, found) => `没有“${found}”这个函数。可用的函数有 ${known.join("、")}。`,
  "product-without-sign": (_, found) => `“${found}”不是函数。乘法请写成 ${found} * (…)。`,
  "call-without-brackets": (_, found) => `“${found}”后面要紧跟括号，如 ${found}(x) 或 ${found}(x)^2。`,
  arguments: ({ wanted }, found) => `“${found}”需要${wanted === 1 ? "一" : "两"}个自变量。`,
};

const failures: Record<Failure, string> = {
  "no-value": "没有定义",
  overflow: "太大，发生了溢出",
  "no-slope": "没有有限的导数",
  "no-slope-by-exponent": "的底数不是正数，所以不能对指数求导",
  "slope-overflow": "传回的导数发生了溢出",
};

export const graphErrors: typeof errorsEn = {
  syntax: (reason) => `第 ${reason.line} 行第 ${reason.column} 列：${syntaxText(syntax, reason)}`,
  "no-value": ({ name }) => `公式没有给“${name}”赋值，因此需要在“values”中给出它的值。`,
  arithmetic: ({ name, operation, failure }) =>
    `${name ? `在节点 ${name} 处，` : ""}${operation} ${failures[failure]}。`,
};

export const graph: typeof en = {
  graph: {
    formula: "公式",
    local: "局部",
    drawing: "公式的计算图",
    show: "显示为计算图",
    toNetwork: "返回网络",
    giveUp: "恢复为图中的公式",
    forward: "前向",
    backward: "反向",
    finish: "直接算完这一遍",
    done: (done, count) => `${count} 个节点中已算 ${done} 个`,
    legend: { value: "前向算出的值", derivative: "反向传回的导数", local: "每条边上的局部导数" },
    partOnly: (drawn, count) =>
      `这张图太大，无法完整画出，只显示 ${count} 个节点中最近的 ${drawn} 个。点击节点可移到那里。`,
    scrolls: "图超出了边界，可以滚动查看。",
    shrink: "缩小到完整显示",
    enlarge: "放大",
    language:
      "每行写一条语句，最后一条是结果。可以使用 + - * / ^、括号、exp、ln、sqrt、abs、sin、cos、max、min，以及 sigmoid、tanh、relu 等激活函数。",
    sentences: {
      start: "按“单步”逐个节点地计算，也可以输入你自己的公式。",
      presenting: "输入是给定的，每个节点都由它前面的节点算出。",
      practice: "请自己算出每个节点。答对的数会填入图中。",
      descended: (update) => `第 ${update} 步梯度下降已更新参数。按“单步”再算一遍。`,
      forward: (equation) => rich`前向传播：${equation}。`,
      seed: (name, equation) => rich`反向传播从结果开始。${name} 对自身的导数是 1，即 ${equation}。`,
      back: (came, user, local, result) => rich`从 ${user} 传回 ${came}，乘以局部导数 ${local}，得到 ${result}。`,
      both: (name, user) => rich`${user} 的两个输入都是 ${name}，所以两个局部导数相加。`,
      fork: (name, count, sum) => rich`${name} 被用了 ${count} 次，所以有 ${count} 个导数传回，把它们相加：${sum}。`,
      unused: (name) => rich`结果没有用到 ${name}，所以没有导数传回给它。`,
      unreached: (name) => rich`还没算完 ${name}，计算就出错了。`,
    },
    chain: {
      hint: "点击一个节点，查看它的导数是怎样算出来的。",
      value: (name) => rich`${name} 的值`,
      title: (name) => rich`${name} 的求导链`,
      note: "传回的导数 × 局部导数",
      bothArguments: "两个输入都是它，所以两项相加。",
      passings: {
        shared: "导数原样通过。",
        negated: "负号使导数变号。",
        swapped: "乘法的局部导数是另一个因子。",
        routed: "被选中的输入得到全部导数。",
        blocked: "选中的是另一个输入，导数传不过来。",
        scaled: "",
      },
    },
    nudge: {
      title: "用数值微分检验",
      raised: (name, size) => rich`把 ${name} 增加 ${size}，再用结果的变化量除以这个增量。`,
      outcomes: {
        agrees: "",
        kink: "这个增量跨过了折点或跳变，那里没有唯一的斜率，所以结果与导数不同。",
        "too-coarse": "这里曲线弯得太急，或者变化太小，数值微分算不准斜率。",
      },
    },
    values: {
      title: "取值",
      note: "梯度下降只更新勾选的变量",
      parameter: "参数",
      descend: "做一步梯度下降",
      plainSteps: (optimizer) => spaced`这里做的是普通的梯度下降。网络用的是 ${optimizer}，所以更新后的值不同。`,
      assigned: "公式中直接赋值的数请在公式里修改。删去那一行，它就成为输入，也就可以作为参数。",
      changed: (update, name, before, after) => rich`第 ${update} 步梯度下降使 ${name} 从 ${before} 变为 ${after}。`,
    },
    practice: {
      title: "手算这张图",
      note: "输入每个数后按回车，输入 ? 可得到提示。",
      tooLarge: "这张图太大，不适合手算。",
      fails: "请先改正出错的运算，再来手算。",
      finished: "全部正确。",
    },
    network: {
      update: "这是网络那次更新的代价，只是写成了公式。两者是同一个算法，所以导数相同。",
      row: "这是刚才屏幕上那个样本的误差，写成了公式。更新时还要与同一批的其他样本合并。",
      title: "与网络对照",
      note: "先是网络的数，后是计算图的数",
    },
    afterSteps: "这是梯度下降造成的，学习率可能太大了。按“重置”可以撤回这些步骤。",
    saturated:
      "有一个输出过于饱和，已被舍入为 0 或 1，所以无法按原公式求值。网络直接用输出层的加权和来算，因而不受影响。",
    published: { title: "与原文对照", note: "先是原文的数，后是这里算出的数" },
    worked: "这张图的演算",
    pytorch: "对应的 PyTorch 代码",

    examples: {
      first: { title: "第一张计算图" },
      add: { title: "加法：原样分发", note: "加法把传回的导数原样交给每一项。" },
      multiply: { title: "乘法：交换因子", note: "在乘积中，每个因子的局部导数就是另一个因子。" },
      max: { title: "max：择一传递", note: "较大的输入得到全部导数，较小的输入得到 0。" },
      fork: { title: "分叉：导数相加", note: "x 经两条路径影响 f，所以它的导数是两项之和。" },
      skip: { title: "跳跃连接", note: "x 直接加到输出上。无论 tanh 多么平坦，这条路径都把导数原样传回。" },
      "time-steps": {
        title: "一个权重，两个时间步",
        note: "循环网络在每个时间步都用同一个 w，所以每一步都给它的导数贡献一项。",
      },
      cs231n: { title: "CS231n：(x + y) z", note: "出自斯坦福大学 CS231n 课程的讲义。" },
      "cs231n-neuron": { title: "CS231n：sigmoid 神经元", note: "出自斯坦福大学 CS231n 课程的讲义。" },
      olah: { title: "Olah：(a + b)(b + 1)", note: "出自 Christopher Olah 的博客。" },
      ng: { title: "吴恩达：3(a + bc)", note: "出自吴恩达的课程。" },
    },
    notices: {
      example: "示例替换了你的公式。",
      reset: "参数已恢复为给定的值。",
      closed: "计算图已关闭，你对它的修改也随之丢弃。",
    },
  },
};
