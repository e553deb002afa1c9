import { all, create } from 'mathjs';
import { compileFormula, evaluateFormula } from '../../src/domain/formula/formula.ts';
import { parseMoney } from '../../src/domain/money.ts';
import { fasterBy, percentile } from './measure.ts';

const PRODUCTS = 100_000;
const ROUNDS = 3;
const CONSTANTS = { VAR_MARKUP: '2.35', VAR_FEE: '0.129', VAR_HOURLY: '18.50' };

const halfUp = (top, bottom) => (2n * top + bottom) / (2n * bottom);
const roundedUp = (top, bottom) => (top + bottom - 1n) / bottom;

/** One for each of three channels. `cents` is the same rule in whole numbers, sharing no code. */
const CALCULATORS = [
  {
    text: '{cost} * VAR_MARKUP + labor({minutes}, VAR_HOURLY)',
    cents: ({ mills, minutes }) => halfUp(mills * 235n * 60n + minutes * 1850n * 1000n, 60_000n),
  },
  {
    text: 'price(({cost} * VAR_MARKUP + 0.30) / (1 - VAR_FEE), 0.99, up)',
    cents: ({ mills }) => roundedUp(mills * 235n + 30_000n + 871n, 87_100n) * 100n - 1n,
  },
  {
    text: 'max(ceiling({cost} * 1.8 + ({weight} > 1) * 3.5 + {weight} * 0.4, 0.05), 4.95)',
    cents({ mills, grams }) {
      const cents = roundedUp(mills * 18n + (grams > 1000n ? 35_000n : 0n) + grams * 4n, 500n) * 5n;
      return cents > 495n ? cents : 495n;
    },
  },
];

function makeProducts() {
  let seed = 20_011;
  const upTo = (most) => 1 + ((seed = (seed * 48_271) % 2_147_483_647) % most);
  return Array.from({ length: PRODUCTS }, () => {
    const [mills, grams, minutes] = [upTo(150_000), upTo(4000), upTo(45)];
    return {
      exact: { mills: BigInt(mills), grams: BigInt(grams), minutes: BigInt(minutes) },
      fields: {
        cost: (mills / 1000).toFixed(3),
        weight: (grams / 1000).toFixed(3),
        minutes: String(minutes),
      },
    };
  });
}

function ourPricer(text) {
  const { formula } = compileFormula(text);
  return (fields) => evaluateFormula(formula, (name) => fields[name] ?? CONSTANTS[name]).value;
}

/** mathjs at its best: compiled once, constants read once, and our functions in plain decimal.js. */
function mathjsPricer(text) {
  const math = create(all, { number: 'BigNumber' });
  math.import({
    labor: (minutes, rate) => minutes.times(rate).div(60),
    ceiling: (value, step) => value.div(step).ceil().times(step),
    price: (value, ending) => value.minus(ending).ceil().plus(ending),
  });
  const compiled = math.compile(text.replace(/[{}]/g, ''));
  const scope = new Map(
    Object.entries({ ...CONSTANTS, up: '1' }).map(([name, value]) => [name, math.bignumber(value)]),
  );
  const used = ['cost', 'weight', 'minutes'].filter((name) => text.includes(`{${name}}`));
  return (fields) => {
    for (const name of used) scope.set(name, new math.BigNumber(fields[name]));
    return compiled.evaluate(scope).toFixed();
  };
}

/** Times the way from stored text to stored money, then checks every price. */
function timePricing(who, pricers, products) {
  const started = performance.now();
  const prices = pricers.map((price) => products.map(({ fields }) => parseMoney(price(fields), 2)));
  const elapsedMs = performance.now() - started;

  CALCULATORS.forEach(({ text, cents }, channel) => {
    products.forEach(({ exact, fields }, index) => {
      const [got, wanted] = [prices[channel][index], Number(cents(exact)) * 10];
      if (got !== wanted)
        throw new Error(
          `${who} gave ${got} thousandths, not ${wanted}, for ${text} with ${JSON.stringify(fields)}`,
        );
    });
  });
  return elapsedMs;
}

export function benchFormulas() {
  const products = makeProducts();
  const ours = CALCULATORS.map(({ text }) => ourPricer(text));
  const theirs = CALCULATORS.map(({ text }) => mathjsPricer(text));
  const [oursMs, theirsMs] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    oursMs.push(timePricing('Packhouse', ours, products));
    theirsMs.push(timePricing('mathjs', theirs, products));
  }

  const count = (PRODUCTS * CALCULATORS.length).toLocaleString('en-US');
  const measure = `${count} listing prices, against mathjs BigNumber`;
  return [fasterBy(measure, percentile(oursMs, 0.5), percentile(theirsMs, 0.5), 2)];
}
