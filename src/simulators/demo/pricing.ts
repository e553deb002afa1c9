import { CalculationType } from '../../domain/pricing/calculation-type.ts';
import type { Config } from '../../domain/wire/config.ts';
import type { WriteContext } from '../../server/context.ts';
import { storedConfig } from '../../server/features/accounts/config.ts';
import { createCalculation } from '../../server/features/pricing/commands.ts';
import type { DemoProduct } from './catalogue.ts';

const SETTINGS: Partial<Config> = {
  constants: {
    VAR_FREIGHT_PER_LB: '0.85',
    VAR_HOURLY_RATE: '22',
    VAR_MARKET_FEE: '0.12',
    VAR_MARKUP: '2.3',
  },
  custom_calc_fields: [
    {
      form_id: 'prep_minutes',
      label: 'Prep minutes',
      default: '2',
      cost: true,
      currency: false,
      primary: false,
      other: true,
    },
  ],
};

/** The shop's own brand is priced by hand, and what it buys in by formula. */
const OWN_BRAND = 'Fern & Ridge';

/** Creates constants and calculators, and returns the products with their cost and base calculators. */
export async function withCalculators(
  ctx: WriteContext,
  products: readonly DemoProduct[],
): Promise<DemoProduct[]> {
  const config = JSON.stringify({ ...(await storedConfig(ctx)), ...SETTINGS });
  await ctx.db.updateTable('accounts').set({ config }).where('id', '=', ctx.accountId).execute();

  const landed = await createCalculation(ctx, {
    name: 'Landed cost',
    description: "The vendor's cost, freight by weight, and the time to tag and fold",
    type: CalculationType.Cost,
    formula:
      '{pieceCost} + {weightLb} * VAR_FREIGHT_PER_LB + labor({prep_minutes}, VAR_HOURLY_RATE)',
  });
  const retail = await createCalculation(ctx, {
    name: 'Retail',
    description: 'Our usual markup, ending in .95',
    type: CalculationType.Base,
    formula: 'price({cost} * VAR_MARKUP, 0.95, up)',
  });
  return products.map((product) => ({
    ...product,
    cost_calc_id: landed.id,
    base_calc_id: product.brand === OWN_BRAND ? null : retail.id,
  }));
}

/** The first channel sells at the base price. The third is the outlet, and the others are marketplaces. */
export async function addChannelCalculators(
  ctx: WriteContext,
  channelIds: readonly number[],
): Promise<void> {
  await createCalculation(ctx, {
    name: 'Marketplace',
    description: "Passes the marketplace's fee on",
    type: CalculationType.Listing,
    formula: 'price({price} / (1 - VAR_MARKET_FEE), 0.99, up)',
    channels: channelIds.filter((_id, place) => place === 1 || place > 2),
  });
  await createCalculation(ctx, {
    name: 'Clearance',
    description: 'A quarter off, but never under cost plus 20%',
    type: CalculationType.Listing,
    formula: 'ceiling(max({price} * 0.75, {cost} * 1.2), 0.5)',
    channels: channelIds.slice(2, 3),
  });
}
