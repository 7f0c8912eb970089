// Ties an element to the number that it shows, so that pointing, clicking and editing can find that number.
import { type ElementPart, noChange } from "lit";
import { Directive, directive } from "lit/directive.js";
import { type Address, spell } from "../../api/quantity.js";

export type Marked = HTMLElement | SVGElement;

export interface Mark {
  quantity: Address;
  /** There if the number can be typed over. */
  editable?: { name: string; value: number };
}

const marks = new WeakMap<Element, Mark>();

export function markOf(element: Element | null | undefined): Mark | undefined {
  return element ? marks.get(element) : undefined;
}

class Marker extends Directive {
  render(_quantity: Address | null, _editable?: Mark["editable"]): typeof noChange {
    return noChange;
  }

  override update({ element }: ElementPart, [quantity, editable]: Parameters<Marker["render"]>): typeof noChange {
    const spelling = quantity && spell(quantity);
    if (quantity) marks.set(element, { quantity, editable });
    else marks.delete(element);
    if (spelling === null) element.removeAttribute("data-quantity");
    else if (element.getAttribute("data-quantity") !== spelling) element.setAttribute("data-quantity", spelling);
    element.toggleAttribute("data-editable", !!editable);
    return noChange;
  }
}

export const mark = directive(Marker);
