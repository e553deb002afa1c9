import { compileFormula, evaluateFormula } from '../formula/formula.ts';
import { formatMoney, parseMoney, PRICE_DECIMALS } from '../money.ts';
import type { Calculation } from '../wire/calculation.ts';
import type { Product, ProductListing } from '../wire/product.ts';
import { CALCULATION_TYPE_NAMES, CalculationType } from './calculation-type.ts';
import {
  BUILT_IN_VARIABLES,
  variablesFor,
  type Inputs,
  type PricingSettings,
} from './variables.ts';

export type Rule = Pick<Calculation, 'id' | 'name' | 'formula' | 'type' | 'channels'>;

/** Everything that prices follow from, apart from the products themselves. */
export interface PricingRules extends PricingSettings {
  /** If two name a channel, the later is its default. */
  calculations: readonly Rule[];
}

/** An error never quotes an amount, since it is also shown to people who may not see costs. */
export type Outcome = { amount: string; error?: undefined } | { amount?: undefined; error: string };

export type Calculator = (product: Inputs) => Outcome;

/** Why this text cannot be a formula of this type, if it cannot. */
export function formulaProblem(text: string, type: CalculationType): string | undefined {
  const compiled = compileFormula(text);
  if (!compiled.ok) return compiled.error.message;
  const tooEarly = BUILT_IN_VARIABLES.find(
    ({ name, from = type }) => from > type && compiled.formula.variables.includes(name),
  );
  const stage = CALCULATION_TYPE_NAMES[type].toLowerCase();
  return (
    tooEarly &&
    `A ${stage} calculator cannot read {${tooEarly.name}}, which is not known yet when it runs.`
  );
}

/** Reports cost a pack by its components, so a seller may well expect the same of formulas. */
function explained(message: string, { components = [] }: Inputs): string {
  return components.length > 0 && message === 'Variable has no value: cost'
    ? `${message}. A pack's components are not added up here, so give the pack its own cost`
    : message;
}

export function calculatorFor(
  { formula, type }: Pick<Rule, 'formula' | 'type'>,
  settings: PricingSettings,
): Calculator {
  const compiled = compileFormula(formula);
  if (!compiled.ok) return () => ({ error: compiled.error.message });
  const variables = variablesFor(type, settings);
  const decimals = type === CalculationType.Cost ? settings.cost_precision : PRICE_DECIMALS;

  return (product) => {
    const result = evaluateFormula(compiled.formula, (name) => variables.get(name)?.read(product));
    if (!result.ok) return { error: explained(result.error.message, product) };
    const amount = parseMoney(result.value, decimals);
    if (amount !== null && amount > 0) return { amount: formatMoney(amount) };
    const tooLarge = amount === null && !result.value.startsWith('-');
    return { error: tooLarge ? 'The result is too large' : 'The result is zero or less' };
  };
}

/** The calculator that prices a listing: its own, else its channel's unless it is priced by hand. */
export function ruleOfListing<Known extends Rule>(
  listing: ProductListing,
  rules: readonly Known[],
): Known | undefined {
  if (listing.calculation_id !== undefined)
    return rules.find(({ id }) => id === listing.calculation_id);
  return listing.manual_price
    ? undefined
    : rules.findLast(({ channels }) => channels.includes(listing.channel));
}

/**
 * Gives a function that takes a product through cost, base price and listing prices. Where a
 * calculator fails, the last good amount stays, its error is set, and later stages go on from it.
 */
export function pricerFor(rules: PricingRules): (product: Product) => Product {
  const calculators = new Map(
    rules.calculations.map((rule) => [rule.id, calculatorFor(rule, rules)]),
  );
  const run = (id: number | undefined, product: Inputs): Outcome | undefined =>
    id === undefined ? undefined : calculators.get(id)?.(product);

  return (stored) => {
    const product = { ...stored };
    const cost = run(product.cost_calc_id, product);
    product.cost = cost?.amount ?? product.cost;
    product.cost_error = cost?.error;

    const base = run(product.base_calc_id, product);
    product.price = base?.amount ?? product.price;
    product.price_error = base?.error;

    product.listings = product.listings.map((listing) => {
      const own = run(ruleOfListing(listing, rules.calculations)?.id, product);
      return { ...listing, price: own?.amount ?? listing.price, price_error: own?.error };
    });
    return product;
  };
}
