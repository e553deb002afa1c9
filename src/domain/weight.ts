/** The exact grams in each unit of weight. */
export const GRAMS = { lb: '453.59237', oz: '28.349523125', kg: '1000', g: '1' };

export type WeightUnit = keyof typeof GRAMS;

export function toOunces(weight: number, unit: WeightUnit): number {
  return (weight * Number(GRAMS[unit])) / Number(GRAMS.oz);
}

/** Up to the next tenth, because a carrier bills a parcel that is heavier than its label says. */
export function roundUpOunces(ounces: number): number {
  // The first rounding drops float noise, which would turn 0.1 + 0.2 into 0.4.
  return Math.ceil(Number((ounces * 10).toFixed(6))) / 10;
}
