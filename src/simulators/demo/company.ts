import { PERMISSION_TEMPLATES } from '../../domain/accounts/permission-templates.ts';
import type { WriteContext } from '../../server/context.ts';
import { insertMember } from '../../server/features/accounts/commands.ts';
import { saveSettings } from '../../server/features/settings/commands.ts';
import { randomToken } from '../../server/secrets.ts';

const STAFF: Partial<Record<string, [string, string]>> = {
  Packer: ['Imani', 'Hale'],
  Buyer: ['Jonas', 'Duarte'],
};

const ADDRESS = {
  company: 'Fern & Ridge Outfitters',
  address: '410 Sawmill Road',
  city: 'Bend',
  state: 'OR',
  postalCode: '97701',
  country: 'USA',
  phone: '(541) 555-0142',
};

/** The demo's address and staff. The staff have no password, so nobody can log in as them. */
export async function seedCompany(ctx: WriteContext): Promise<void> {
  await saveSettings(ctx, {
    store_address: ADDRESS,
    billing_address: ADDRESS,
    packing_footer: 'Thank you. See you on the trail.',
  });

  for (const { name, permissions } of PERMISSION_TEMPLATES) {
    const [first_name, last_name] = STAFF[name] ?? [];
    if (first_name === undefined) continue;
    const username = `${first_name}-${randomToken().slice(0, 6)}`.toLowerCase();
    const person = {
      first_name,
      last_name,
      username,
      email: `${username}@example.com`,
      passwordHash: null,
    };
    await insertMember(ctx.db, ctx.now, ctx.accountId, { ...person, role: 'user', permissions });
  }
}
