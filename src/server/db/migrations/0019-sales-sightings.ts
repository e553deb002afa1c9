import { ZERO, type SchemaKit } from '../schema-kit.ts';

export async function addSalesSightings({ column, index, dropIndex }: SchemaKit): Promise<void> {
  await column('imports', 'first_day', 'text?');
  await column('imports', 'last_day', 'text?');
  await column('sales_lines', 'minute', 'int?');
  await column('sales_lines', 'is_zoned', ZERO);
  await column('sales_lines', 'is_cancelled', ZERO);
  await column('sales_line_holders', 'wording', 'text?');

  await dropIndex('sales_lines_account_id_fingerprint');
  await index('sales_lines', ['account_id', 'fingerprint'], { where: 'order_key is null' });
}
