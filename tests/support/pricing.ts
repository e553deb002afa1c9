import { systemActor, write } from '../../src/server/context.ts';
import { storedConfig } from '../../src/server/features/accounts/config.ts';
import { queueReprice } from '../../src/server/features/pricing/reprice.ts';

export const [COST, BASE, LISTING] = [0, 1, 2];

export async function addCalculator(seller, type, formula, more = {}) {
  const { calculation, task } = await seller.post('/api/calculations', {
    name: formula,
    type,
    formula,
    ...more,
  });
  if (task) await seller.finished(task);
  return calculation;
}

/** Stores account settings, and waits for the reprice that follows. */
export async function setPricingSettings(server, seller, settings) {
  const { accountId, userId } = seller.ids;
  const task = await write(server.services, { ...systemActor(accountId), userId }, async (ctx) => {
    const config = JSON.stringify({ ...(await storedConfig(ctx)), ...settings });
    await ctx.db.updateTable('accounts').set({ config }).where('id', '=', accountId).execute();
    return queueReprice(ctx);
  });
  return task && seller.finished(task);
}

export function calcField(form_id, more = {}) {
  return {
    form_id,
    label: '',
    currency: false,
    primary: false,
    other: true,
    cost: false,
    default: null,
    ...more,
  };
}

export function productField(form_id, type, label = '') {
  return { form_id, type, label, currency: false, primary: false, other: true };
}
