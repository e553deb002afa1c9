import { CalculationType } from '../../../domain/pricing/calculation-type.ts';
import type { Calculation, CountedCalculation } from '../../../domain/wire/calculation.ts';
import { useServerData } from '../../api/use-server-data.ts';
import { countOf } from '../../format.ts';

/** How many products or listings each calculator prices, by its id. Empty while the server cannot say. */
export function useUsage(calculations: readonly Calculation[] | undefined): Map<number, number> {
  const { data } = useServerData<{ calculations: CountedCalculation[] }>(
    calculations ? '/api/calculations' : null,
    calculations?.map(({ version }) => version).join(),
  );
  return new Map(data?.calculations.map(({ id, usage }) => [id, usage]));
}

export function describeUsage(
  type: CalculationType,
  count: number | undefined,
): string | undefined {
  if (count === undefined) return undefined;
  return countOf(count, type === CalculationType.Listing ? 'listing' : 'product');
}
