import { decodeHTMLStrict } from 'entities/decode';
import type { Config } from '../wire/config.ts';
import type { ShippingMethodMacro } from './shipping-method-macros.ts';
import { wildcardFinder } from './wildcard.ts';

export type ShippingMethodRule = Config['shipping_method_rules'][number];
type TextRule = Exclude<ShippingMethodRule, { type: 'macro' }>;

/** The text is cut to this after each rule, or a chain of replacements could grow it without end. */
const MAX_LENGTH = 300;
const KEEP_TEXT = '[none]';
const BRACKET_PAIRS = ['()', '[]', '{}', '<>'];

const WEIGHT = /(?:\d+ ?x ?)?\d+(?:[.,]\d+)? ?(?:lbs?|pounds?|oz|ounces?|kgs?|g)\b\.?/gi;
const COST = /(?:(?:US|CA|AU)?[$€£] ?\d[\d.,]*|\d[\d.,]* ?(?:USD|CAD|EUR|GBP|€))/g;
/** A span of days, or a number of them that is called an estimate or stands alone in brackets. */
const DAYS = [
  /(?:est(?:imated|\.)? )?\d+ ?(?:-|–|to) ?\d+[ -]?(?:business |working )?days?\b/gi,
  /(?:est(?:imated|\.)?|within) \d+ (?:business |working )?days?\b/gi,
  /\(\d+ (?:business |working )?days?\)/gi,
  // Shops that cut the text to a fixed length leave half an estimate.
  /\(estim[^()]*$/gi,
  /(?<=Priority Mail(?: Express)?) \d-Day\b/gi,
];
const USPS_SERVICES =
  /^(?:Priority Mail|Express Mail|First-Class|Media Mail|Library Mail|Parcel Post|Standard Post|Ground Advantage|Global Express Guaranteed)/i;

const MACROS: Record<ShippingMethodMacro, (text: string) => string> = {
  weight: (text) => text.replace(WEIGHT, ''),
  cost: (text) => text.replace(COST, ''),
  days: (text) => DAYS.reduce((rest, pattern) => rest.replace(pattern, ''), text),
  varies_by_destination: (text) =>
    text.replace(/(?:(?:delivery |transit )?times? )?var(?:ies|y) by destination/gi, ''),
  // USPS escapes its service names twice, and marks footnotes with stars.
  html_entities: (text) =>
    decodeHTMLStrict(decodeHTMLStrict(text))
      .replace(/<\/?[a-z][^<>]*>|[®™℠]/gi, '')
      .replace(/(?<=^[^*]+)\*+$/, ''),
  usps: (text) =>
    spaceOutCode(text, 'USPS')
      .replace(/(?:Unite[ds] States|U\.? ?S\.?) Postal Service/gi, 'USPS')
      .replace(/^USPS\W+USPS\b/, 'USPS')
      .replace(USPS_SERVICES, 'USPS $&'),
  ups: (text) => spaceOutCode(text, 'UPS').replace(/United Parcel Service/gi, 'UPS'),
  codes: (text) =>
    /^\w+$/.test(text) ? codeInWords(text.replace(/^ShippingMethod(?=[A-Z])/, '')) : text,
  // Shops put the service itself in brackets, so what is inside them stays.
  brackets: (text) => text.replace(/[()[\]{}]/g, ' '),
};

/** For codes such as TWO_DAY and FedExHomeDelivery. A lone abbreviation stays as it is. */
function codeInWords(code: string): string {
  if (code.includes('_'))
    return code
      .split('_')
      .map((word) =>
        /^(?:USPS|UPS|DHL|US|UK|EU|AM)$/.test(word)
          ? word
          : word.charAt(0) + word.slice(1).toLowerCase(),
      )
      .join(' ');
  return code.replace(/(?<=[a-z])(?<!^Fed)(?=[A-Z\d])|(?<=\d)(?=[A-Z][a-z])/g, ' ');
}

/** Parts a carrier's name from the code that it begins, as in UPS2ndDay. */
function spaceOutCode(text: string, carrier: string): string {
  const code = text.slice(carrier.length);
  if (!text.startsWith(carrier) || !/^\w*[a-z]\w*$/.test(code)) return text;
  return `${carrier} ${codeInWords(code)}`;
}

/** Clears away the empty brackets and loose punctuation that a removal leaves behind. */
function tidy(text: string): string {
  return text
    .replace(/\s+/g, ' ')
    .replace(/\([ ,;:-]*\)|\[[ ,;:-]*\]/g, '')
    .replace(/ +/g, ' ')
    .replace(/[ ,]+(?=[)\]])| (?=[,:;])/g, '')
    .replace(/^[ ,:;–-]+|[ ,:;–-]+$/g, '');
}

function wrapped(text: string, wrap: string): string {
  if (text === '') return '';
  const [open = '', close = open] = BRACKET_PAIRS.includes(wrap) ? wrap.split('') : [wrap];
  return open + text + close;
}

/** Undefined when the rule does not match. */
function applyTextRule(text: string, rule: TextRule): string | undefined {
  const find = wildcardFinder(rule.search);
  const replacing = (old: string): string =>
    wrapped(rule.replace === KEEP_TEXT ? old : rule.replace, rule.wrap);

  let span = find(text, 0);
  if (!span) return undefined;
  if (rule.type === 'search') return replacing(text);

  let [result, position] = ['', 0];
  for (; span; span = find(text, position)) {
    result += text.slice(position, span.start) + replacing(text.slice(span.start, span.end));
    position = span.end;
  }
  return result + text.slice(position);
}

/** The cut may fall inside an emoji, whose first half is no text. */
function clipped(text: string): string {
  return text.slice(0, MAX_LENGTH).toWellFormed();
}

/** A channel's wording for a shipping method, put through the account's rules from the top down. */
export function cleanShippingMethod(
  text: string | null,
  rules: readonly ShippingMethodRule[],
): string {
  let method = clipped(text ?? '');
  for (const rule of rules) {
    const next =
      rule.type === 'macro' ? tidy(MACROS[rule.macro](method)) : applyTextRule(method, rule);
    // "1-2 business days" may be all that a method says.
    if (next === undefined || (rule.type === 'macro' && next.trim() === '')) continue;
    method = clipped(next.replace(/\s+/g, ' ').trim());
    if (rule.type !== 'macro' && rule.final) break;
  }
  return method;
}
