import type { PackagePreset } from '../../../domain/wire/shipping.ts';
import type { ReadContext, WriteContext } from '../../context.ts';
import { fromJson } from '../../db/columns.ts';
import { requireUnchanged } from '../settings/stale.ts';

export async function loadPresets(ctx: ReadContext): Promise<PackagePreset[]> {
  const presets = ctx.db.selectFrom('package_presets').select('content');
  const rows = await presets.where('account_id', '=', ctx.accountId).orderBy('id').execute();
  return rows.map(({ content }) => fromJson<PackagePreset>(content));
}

export async function savePresets(
  ctx: WriteContext,
  presets: PackagePreset[],
  before?: PackagePreset[],
): Promise<void> {
  requireUnchanged(await loadPresets(ctx), before, presets);
  await ctx.db.deleteFrom('package_presets').where('account_id', '=', ctx.accountId).execute();
  const rows = presets.map((preset) => ({
    account_id: ctx.accountId,
    content: JSON.stringify(preset),
  }));
  if (rows.length > 0) await ctx.db.insertInto('package_presets').values(rows).execute();
}
