import { DEFAULT_CONFIG, mayEditSetting } from '../../../domain/accounts/config.ts';
import { BUILT_IN_VARIABLES } from '../../../domain/pricing/variables.ts';
import { invalidField, Refusal } from '../../../domain/refusal.ts';
import { config, type Config } from '../../../domain/wire/config.ts';
import { parseInput } from '../../../domain/wire/scalars.ts';
import { can, type WriteContext } from '../../context.ts';
import { loadConfig, storedConfig } from '../accounts/config.ts';
import { audit, fromTo } from '../audit/record.ts';
import { queueReprice } from '../pricing/reprice.ts';
import { deleteUnusedLogos } from './logo.ts';

const MAX_CONSTANTS = 500;
const PRICING_SETTINGS = [
  'constants',
  'custom_calc_fields',
  'custom_product_fields',
  'cost_precision',
] as const;

const isConstant = (name: string): boolean => name.startsWith('VAR_');

/** Changes the named settings together, or none of them. A name that begins with VAR_ is a constant. */
export async function saveSettings(
  ctx: WriteContext,
  given: Record<string, unknown>,
): Promise<void> {
  const before = await loadConfig(ctx);
  const entries = Object.entries(given);
  const constants = entries.filter(([name]) => isConstant(name));
  const changes = parseInput(config.partial().strict(), {
    ...Object.fromEntries(entries.filter(([name]) => !isConstant(name))),
    ...(constants.length > 0 && {
      constants: { ...before.constants, ...Object.fromEntries(constants) },
    }),
  });

  const names = Object.keys(changes) as (keyof Config)[];
  for (const name of names) requireEditor(ctx, name);
  if (Object.keys(changes.constants ?? {}).length > MAX_CONSTANTS)
    throw invalidField('constants', `Keep to ${MAX_CONSTANTS} constants.`);
  if ('packing_logo' in changes) await chooseLogo(ctx, changes.packing_logo ?? null);
  // Whoever may not see the cost fields was not sent them, so their list must not delete them.
  if (!can(ctx, 'CostView'))
    changes.custom_calc_fields?.push(...before.custom_calc_fields.filter(({ cost }) => cost));
  requireDistinctFields({ ...before, ...changes });

  const stored = JSON.stringify({ ...(await storedConfig(ctx)), ...changes });
  await ctx.db
    .updateTable('accounts')
    .set({ config: stored })
    .where('id', '=', ctx.accountId)
    .execute();
  await auditChanges(ctx, before, changes);
  if (
    PRICING_SETTINGS.some(
      (name) => name in changes && JSON.stringify(changes[name]) !== JSON.stringify(before[name]),
    )
  )
    await queueReprice(ctx);
  ctx.emit({ type: 'config-update' });
}

/** Deletes a constant, or puts a setting back to its default. */
export async function resetSetting(ctx: WriteContext, name: string): Promise<void> {
  if (isConstant(name)) {
    const kept = Object.entries((await loadConfig(ctx)).constants).filter(
      ([other]) => other !== name,
    );
    return saveSettings(ctx, { constants: Object.fromEntries(kept) });
  }
  if (!Object.hasOwn(DEFAULT_CONFIG, name)) throw invalidField('name', 'There is no such setting.');
  return saveSettings(ctx, { [name]: DEFAULT_CONFIG[name as keyof Config] });
}

function requireEditor(ctx: WriteContext, name: keyof Config): void {
  if (!mayEditSetting(name, ctx.actor))
    throw new Refusal('forbidden', `You do not have the permission to change ${name}.`);
}

/** Products and formulas keep both kinds of field under one set of names. */
function requireDistinctFields({ custom_calc_fields, custom_product_fields }: Config): void {
  const names = [...custom_calc_fields, ...custom_product_fields].map(({ form_id }) => form_id);
  const repeated = names.find((name, index) => names.indexOf(name) !== index);
  if (repeated) throw invalidField('form_id', `Two fields are named ${repeated}.`);
  const builtIn = BUILT_IN_VARIABLES.find(({ name }) => names.includes(name));
  if (builtIn)
    throw invalidField(
      'form_id',
      `Formulas already know ${builtIn.name}. Give the field another name.`,
    );
}

async function chooseLogo(ctx: WriteContext, id: number | null): Promise<void> {
  const logos = await ctx.db
    .selectFrom('logos')
    .select('id')
    .where('account_id', '=', ctx.accountId)
    .execute();
  if (id !== null && !logos.some((logo) => logo.id === id))
    throw invalidField('packing_logo', 'Upload the logo as a file.');
  await deleteUnusedLogos(ctx, id);
}

async function auditChanges(
  ctx: WriteContext,
  before: Config,
  changes: Partial<Config>,
): Promise<void> {
  const flat = ({ constants, ...settings }: Config): Record<string, unknown> => ({
    ...settings,
    ...constants,
  });
  const [was, is] = [flat(before), flat({ ...before, ...changes })];
  const changed = Object.keys({ ...was, ...is }).filter(
    (name) => JSON.stringify(was[name]) !== JSON.stringify(is[name]),
  );
  await audit(
    ctx,
    ...changed.map((name) => ({
      area: 'settings' as const,
      subject: name,
      summary: fromTo('Value', was[name], is[name]),
    })),
  );
}
